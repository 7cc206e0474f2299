import { isObject, isThenable } from "../../support/is";
import { findJournal, type Journal } from "../recording/journal";
import { field } from "../values/kinds/reflect";
import type { AnyFunction } from "../values/tree";
import { noteReturned } from "../verification/notes";

const LIFECYCLE = ["setup", "map", "reduce", "cleanup"];

const subjectOf = new WeakMap<object, object>();
const watchers = new WeakSet<object>();

/** A mapper or reducer: a function, a class or an instance. */
export function isSubject(value: unknown): value is object {
  return typeof value === "function" || (isObject(value) && ("map" in value || "reduce" in value));
}

/**
 * Keeps the mock from being read until the promise has settled that a method of this instance
 * returned when it was handed the mock. Without that, a test that forgets its `await` would check a
 * mock that is still empty.
 */
export function watchSubject(subject: unknown, journal: Journal): void {
  if (!isObject(subject) || !isSubject(subject)) return;
  subjectOf.set(journal.mock, subject);
  for (const name of LIFECYCLE) {
    const method = field(subject, name);
    if (typeof method !== "function" || watchers.has(method)) continue;
    const own = Object.getOwnPropertyDescriptor(subject, name);
    if (own && !("value" in own)) continue;
    const value = watcher(subject, name, method as AnyFunction, own !== undefined);
    watchers.add(value);
    // This does nothing to a frozen subject.
    Reflect.defineProperty(subject, name, { writable: true, configurable: true, ...own, value });
  }
}

/** A Proxy, so that the method keeps its name and its length. */
function watcher(subject: object, name: string, method: AnyFunction, isOwn: boolean): AnyFunction {
  // The test may have spied on the class's method since.
  const current = (): AnyFunction =>
    isOwn ? method : (field(Object.getPrototypeOf(subject) as object, name) as AnyFunction);
  return new Proxy(method, {
    get: (_method, key) => field(current(), key),
    apply(_method, self, args: unknown[]): unknown {
      const result: unknown = Reflect.apply(current(), self, args);
      const journal = findJournal(args.find((arg) => subjectOf.get(arg as object) === subject));
      if (!journal) return result;
      const noted = (value: unknown): unknown => {
        const outputs = journal.logs().filter((log) => log.signature.role === "output");
        if (outputs.every((log) => log.length === 0)) noteReturned(journal, `${name}()`, value);
        return value;
      };
      if (!isThenable(result)) return result === undefined ? result : noted(result);
      const maker = journal.has("collect") ? "mockOutputCollector()" : "mockContext()";
      const work = {
        name: `${name}()`,
        alternative: `To verify while it runs, make the mock without the instance: ${maker}`,
      };
      // The reporter beside a collector is watched too.
      const ends = args.map((arg) => findJournal(arg)?.startWork(work));
      // A new promise, since a handler on the method's own would hide a rejection that nobody
      // awaits.
      return Promise.resolve(result)
        .finally(() => ends.forEach((end) => end?.()))
        .then(noted);
    },
  });
}
