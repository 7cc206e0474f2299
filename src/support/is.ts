export const isBoolean = (value: unknown): boolean => typeof value === "boolean";
export const isString = (value: unknown): boolean => typeof value === "string";
export const isFunction = (value: unknown): value is (...args: never[]) => unknown =>
  typeof value === "function";
export const isAnything = (): boolean => true;

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
}

/** Such as a generator, what a Set's values() returns, or a reducer's values. */
export function isIterator(value: unknown): boolean {
  return isObject(value) && Symbol.iterator in value && "next" in value && isFunction(value.next);
}

/** What promises, printers and equality checks ask of any value. */
const PROBE =
  /^(then|calls|asymmetricMatch|toJSON|inspect|href|nodeType|tagName|hasAttribute|[$@_].*)$/;

export function isProbe(name: string | symbol): boolean {
  return typeof name === "symbol" || PROBE.test(name);
}
