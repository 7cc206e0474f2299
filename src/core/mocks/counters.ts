import { checkCounterId, type Counter, type CounterId, Counters } from "../../hadoop/counters";
import { INSPECT } from "../../hadoop/io/writable";
import { compareTexts } from "../../support/text";
import { checkNoEarlierCounts } from "../recording/counter-totals";
import type { Journal } from "../recording/journal";
import { field, setField } from "../values/kinds/reflect";
import { counterOf, valueOf } from "./counter";
import type { TaskState } from "./task-state";

/**
 * What getCounters() returns. To a test's assertions it is the plain object
 * `{ group: { name: total } }`, as it stands at that moment and without totals of 0. It also has
 * the methods of Counters.
 */
export function liveCounters(owner: Journal, task: TaskState): Counters {
  owner.checkSettled();
  const counters = new MockCounters(owner, task);
  const methods: Record<PropertyKey, unknown> = {
    findCounter: (...id: CounterId) => counters.findCounter(...id),
    toJSON: () => counters.toJSON(),
    [Symbol.iterator]: () => counters[Symbol.iterator](),
    [INSPECT]: () => counters.toJSON(),
  };
  const totalsOf = (key: string | symbol): object | undefined =>
    typeof key === "string" && !Object.hasOwn(methods, key) ? counters.totalsOf(key) : undefined;

  return new Proxy(Object.create(methods) as Counters, {
    // It is only a view. Jest 30 tries to redefine the properties of a global when a file ends.
    defineProperty: () => false,
    getPrototypeOf: () => Object.prototype,
    get: (_, key) => totalsOf(key) ?? field(methods, key),
    has: (_, key) => totalsOf(key) !== undefined || key in methods,
    ownKeys(target) {
      const groups = [...new Set(counters.counted().map(groupOf))];
      // node:assert prints a Proxy's target when a comparison has failed.
      for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
      for (const group of groups) setField(target, group, totalsOf(group));
      return groups;
    },
    getOwnPropertyDescriptor(_, key) {
      const value = totalsOf(key);
      return value && { value, enumerable: true, configurable: true, writable: true };
    },
  });
}

const groupOf = (counter: Journal): string => counter.blueprint.label[0];
const nameOf = (counter: Journal): string => counter.blueprint.label[1];

/** It calls no method of a counter, which would be made and recorded. */
class MockCounters extends Counters {
  constructor(
    private readonly owner: Journal,
    private readonly task: TaskState,
  ) {
    super();
  }

  findCounter(...id: CounterId): Counter {
    this.owner.checkSettled();
    const counter = counterOf(this.owner, this.task, checkCounterId(id));
    checkNoEarlierCounts(counter);
    return counter.mock as Counter;
  }

  /** Jest and Vitest compare two iterables item by item, so this too leaves out the totals of 0. */
  *[Symbol.iterator](): Iterator<Counter> {
    for (const counter of this.counted()) yield counter.mock as Counter;
  }

  /** The counters that are not 0: all of them, or those of one group. */
  counted(group?: string): Journal[] {
    return this.byName(group).filter((counter) => valueOf(counter) !== 0);
  }

  /** It is undefined for a group that has counted nothing. */
  totalsOf(group: string): Record<string, number> | undefined {
    const totals = this.counted(group).map((it) => [nameOf(it), valueOf(it)] as const);
    return totals.length > 0 ? Object.fromEntries(totals) : undefined;
  }

  protected *totals(): Iterable<[string, string, number]> {
    for (const counter of this.byName()) {
      yield [groupOf(counter), nameOf(counter), valueOf(counter)];
    }
  }

  private byName(group?: string): Journal[] {
    this.owner.checkSettled();
    const all = this.owner.childrenOf("counter");
    const counters = group === undefined ? all : all.filter((it) => groupOf(it) === group);
    counters.forEach(checkNoEarlierCounts);
    return counters.sort(
      (a, b) => compareTexts(groupOf(a), groupOf(b)) || compareTexts(nameOf(a), nameOf(b)),
    );
  }
}
