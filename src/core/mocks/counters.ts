import { checkCounterId, type Counter, type CounterId, Counters } from "../../hadoop/counters";
import { INSPECT } from "../../hadoop/io/writable";
import { checkNoEarlierCounts } from "../recording/counter-totals";
import type { Journal } from "../recording/journal";
import { counterOf, valueOf } from "./counter";
import type { TaskState } from "./task-state";

export class MockCounters extends Counters {
  readonly #owner: Journal;
  readonly #task: TaskState;

  constructor(owner: Journal, task: TaskState) {
    super();
    owner.checkSettled();
    this.#owner = owner;
    this.#task = task;
  }

  findCounter(...id: CounterId): Counter {
    this.#owner.checkSettled();
    const counter = counterOf(this.#owner, this.#task, checkCounterId(id));
    checkNoEarlierCounts(counter);
    return counter.mock as Counter;
  }

  *[Symbol.iterator](): Iterator<Counter> {
    for (const counter of this.#all()) yield counter.mock as Counter;
  }

  /** It calls no method of a counter, which would be made and recorded. */
  protected override *totals(): Iterable<[string, string, number]> {
    for (const counter of this.#all()) {
      yield [counter.blueprint.label[0], counter.blueprint.label[1], valueOf(counter)];
    }
  }

  #all(): Journal[] {
    this.#owner.checkSettled();
    const counters = this.#owner.childrenOf("counter");
    counters.forEach(checkNoEarlierCounts);
    return counters;
  }

  [INSPECT](): object {
    return this.toJSON();
  }
}
