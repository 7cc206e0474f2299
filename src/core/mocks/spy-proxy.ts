import { INSPECT } from "../../hadoop/io/writable";
import type { Journal } from "../recording/journal";
import { markAsSpy } from "../values/kinds/classify";
import { chainOf } from "../values/kinds/reflect";
import { methodOf } from "./method";

/**
 * What a spy hands to the job: it has the recorded methods, and passes all else on to the object.
 */
export function spyProxy(object: object, journal: Journal, needsItself: boolean): object {
  const self = (): object => (needsItself ? object : mock);
  const isMethod = (key: string | symbol): key is string =>
    typeof key === "string" && journal.has(key);
  const checkWritable = (key: string | symbol): true => {
    if (!isMethod(key)) return true;
    throw new TypeError(
      `The method ${key}() of a spy cannot be replaced, since it would then record nothing. Stub it: ${key}.callsFake(...)`,
    );
  };
  // The target is not the object, since a Proxy must not differ from a target that is frozen.
  const target = Array.isArray(object) ? [] : {};
  /**
   * When a file ends, Jest 30 redefines each property of a global that is configurable. So a method
   * is not.
   */
  const pinned = (key: string, { enumerable }: PropertyDescriptor): PropertyDescriptor => {
    const { callable } = methodOf(journal, key);
    const property = { value: callable, enumerable, writable: true, configurable: false };
    // A Proxy may say that only of a property of its target.
    Object.defineProperty(target, key, property);
    return property;
  };
  const mock: object = new Proxy(target, {
    get(_, key): unknown {
      if (isMethod(key)) return methodOf(journal, key).callable;
      const value: unknown = Reflect.get(object, key, self());
      // Such as Symbol.iterator.
      return typeof key === "symbol" && typeof value === "function" ? value.bind(self()) : value;
    },
    set: (_, key, value) =>
      checkWritable(key) &&
      Reflect.set(object, key, value, isAccessor(object, key) ? self() : object),
    defineProperty: (_, key, property) =>
      checkWritable(key) && Reflect.defineProperty(object, key, property),
    deleteProperty: (_, key) => checkWritable(key) && Reflect.deleteProperty(object, key),
    has: (_, key) => key in object || isMethod(key),
    // A pinned method stays, even if the object loses it, as when a stub on it is restored.
    ownKeys: () => [
      ...new Set([...Reflect.ownKeys(object), ...Object.getOwnPropertyNames(target)]),
    ],
    getPrototypeOf: () => Object.getPrototypeOf(object) as object | null,
    getOwnPropertyDescriptor(_, key) {
      const property = Object.getOwnPropertyDescriptor(object, key);
      if (isMethod(key) && Object.hasOwn(target, key)) {
        return Object.getOwnPropertyDescriptor(target, key);
      }
      if (isMethod(key) && property) return pinned(key, property);
      if (!property || Object.hasOwn(target, key)) return property;
      return { ...property, configurable: true };
    },
  });
  // Node's inspect looks at a Proxy's target.
  Object.defineProperty(target, INSPECT, { value: () => object, configurable: true });
  markAsSpy(mock);
  return mock;
}

function isAccessor(object: object, key: string | symbol): boolean {
  const owner = chainOf(object).find((it) => Object.hasOwn(it, key));
  return owner !== undefined && Object.getOwnPropertyDescriptor(owner, key)!.set !== undefined;
}
