export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

// Registered, so that it is known to a second copy of this package, as after jest.resetModules().
const BUILT_IN = Symbol.for("mrmock.builtIn");

export function markBuiltIn(...classes: { name: string; prototype: object }[]): void {
  for (const type of classes) {
    Object.defineProperty(type, BUILT_IN, { value: type });
    // Jest's toEqual and sinon tell classes apart by this tag. lodash's isEqual needs it writable.
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, writable: true });
  }
}

/** True for Text itself, false for a user's subclass of it. */
export function isBuiltIn(type: object): boolean {
  return (type as { [BUILT_IN]?: object })[BUILT_IN] === type;
}

export function javaName(type: { name: string }): string {
  return isBuiltIn(type) ? `org.apache.hadoop.io.${type.name}` : type.name;
}
