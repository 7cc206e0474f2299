import { isObject } from "../../support/options";
import { isThenable } from "../../support/thenable";
import { findJournal, type Journal } from "../recording/journal";
import { type AnyFunction, sourceOf } from "../values/classes";
import { field } from "../values/content";

const LIFECYCLE = ["setup", "map", "reduce", "cleanup"];

/** How TypeScript, Babel, SWC and esbuild start an async method that they compile for an older Node. */
const COMPILED_ASYNC =
  /^[^{]*\{\s*(var \w+ = this;\s*)?return [\w.(), ]*(__awaiter|_asyncToGenerator|_async_to_generator|__async)\b/;

const subjectOf = new WeakMap<object, object>();
const watchers = new WeakSet<object>();

/** A mapper or reducer: a function, a class or an instance. */
export function isSubject(value: unknown): value is object {
  return typeof value === "function" || (isObject(value) && ("map" in value || "reduce" in value));
}

/**
 * Keeps the mock from being read while an async method of this instance, which was handed the mock,
 * is running. Without that, a test that forgets its `await` would check a mock that is still empty.
 */
export function watchSubject(subject: unknown, journal: Journal): void {
  if (!isObject(subject) || !isSubject(subject)) return;
  subjectOf.set(journal.mock, subject);
  for (const name of LIFECYCLE) {
    const method = field(subject, name);
    if (!isAsync(method) || watchers.has(method)) continue;
    const own = Object.getOwnPropertyDescriptor(subject, name);
    if (own && !("value" in own)) continue;
    const value = watcher(subject, name, method, own !== undefined);
    watchers.add(value);
    // This does nothing to a frozen subject.
    Reflect.defineProperty(subject, name, { writable: true, configurable: true, ...own, value });
  }
}

function isAsync(method: unknown): method is AnyFunction {
  if (typeof method !== "function") return false;
  return (
    field(method, Symbol.toStringTag) === "AsyncFunction" || COMPILED_ASYNC.test(sourceOf(method))
  );
}

/** A Proxy, so that the method keeps its name and its length. */
function watcher(subject: object, name: string, method: AnyFunction, isOwn: boolean): AnyFunction {
  return new Proxy(method, {
    apply(_method, self, args: unknown[]): unknown {
      // The test may have spied on the class's method since.
      const current = isOwn
        ? method
        : (field(Object.getPrototypeOf(subject) as object, name) as AnyFunction);
      const result: unknown = Reflect.apply(current, self, args);
      if (!isThenable(result) || !args.some((arg) => subjectOf.get(arg as object) === subject))
        return result;
      // The reporter beside a collector is watched too.
      const ends = args.map((arg) => findJournal(arg)?.startWork(`${name}()`));
      // A new promise, since a handler on the method's own would hide a rejection that nobody awaits.
      return Promise.resolve(result).finally(() => ends.forEach((end) => end?.()));
    },
  });
}
