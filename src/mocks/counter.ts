import {
  checkAmount,
  checkCounterId,
  type Counter,
  type CounterId,
  Counters,
} from "../hadoop/counters";
import { INSPECT } from "../hadoop/io/built-in";
import type { Journal } from "../recording/journal";
import type { Signature } from "../recording/signature";
import { addTo, totalOf } from "../verification/counter-totals";
import { counterName } from "../verification/messages/counters";
import { assemble, withoutArguments } from "./assemble";
import type { TaskState } from "./task-state";

/** An amount may be a bigint, which then matches the same number. */
export function withNumbers(args: readonly unknown[]): unknown[] {
  return args.map((arg) => (typeof arg === "bigint" ? Number(arg) : arg));
}

const INCREMENT: Signature = {
  name: "increment",
  parameters: ["amount"],
  normalize: (args) => (args.length === 0 ? [1] : withNumbers(args)),
  check: ([amount]) => checkAmount(amount),
};

const SET_VALUE: Signature = {
  ...INCREMENT,
  name: "setValue",
  parameters: ["value"],
  normalize: withNumbers,
};

/** The counter of a context or a reporter, which is a mock of its own. */
export function counterOf(owner: Journal, task: TaskState, label: readonly string[]): Journal {
  return (
    owner.findChild("counter", label) ??
    owner.child({
      name: `the counter ${counterName(label)}`,
      sort: "counter",
      label,
      build(counter) {
        const value = (): number => totalOf(counter) - (task.countedBefore?.get(counter) ?? 0);
        return assemble(counter, [
          [INCREMENT, (amount: number) => addTo(counter, amount)],
          [SET_VALUE, (target: number) => addTo(counter, target - value())],
          [withoutArguments("getValue"), value],
          [withoutArguments("getName"), () => label[1]],
          [withoutArguments("getGroupName"), () => label[0]],
        ]);
      },
    })
  );
}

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
    return counterOf(this.#owner, this.#task, checkCounterId(id)).mock as Counter;
  }

  *[Symbol.iterator](): Iterator<Counter> {
    this.#owner.checkSettled();
    for (const counter of this.#owner.childrenOf("counter")) yield counter.mock as Counter;
  }

  [INSPECT](): object {
    return this.toJSON();
  }
}
