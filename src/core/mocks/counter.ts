import { checkAmount } from "../../hadoop/counters";
import { addTo, totalOf } from "../recording/counter-totals";
import { type Blueprint, type Journal, methodsOf } from "../recording/journal";
import { counterName } from "../verification/messages/counters";
import { getter } from "./assemble";
import { methodOf } from "./method";
import type { TaskState } from "./task-state";

/** An amount may be a bigint, which then matches the same number. */
export function withNumbers(args: readonly unknown[]): unknown[] {
  return args.map((arg) => (typeof arg === "bigint" ? Number(arg) : arg));
}

interface CounterBlueprint extends Blueprint {
  readonly task: TaskState;
}

/** On a cluster, a task sees only its own share of a counter. */
export function valueOf(counter: Journal): number {
  const { task } = counter.blueprint as CounterBlueprint;
  return totalOf(counter) - (task.countedBefore?.get(counter) ?? 0);
}

const METHODS = methodsOf([
  {
    name: "increment",
    role: "action",
    parameters: ["amount"],
    normalize: (args) => (args.length === 0 ? [1] : withNumbers(args)),
    check: ([amount]) => checkAmount(amount),
    defaultBehaviour: addTo,
  },
  {
    name: "setValue",
    role: "action",
    parameters: ["value"],
    normalize: withNumbers,
    check: ([value]) => checkAmount(value),
    defaultBehaviour: (counter, value: number) => addTo(counter, value - valueOf(counter)),
  },
  getter("getValue", valueOf),
  getter("getName", (counter) => counter.blueprint.label[1]),
  getter("getGroupName", (counter) => counter.blueprint.label[0]),
]);

/** What the job is handed. Its own properties are there for a test's toEqual(). */
class Counter {
  readonly group: string;
  readonly name: string;
  /** It also keeps the counter from being copied as an argument. */
  readonly #journal: Journal;

  constructor(journal: Journal) {
    this.#journal = journal;
    [this.group, this.name] = journal.blueprint.label;
    Object.defineProperty(this, "value", Counter.#VALUE);
  }

  static readonly #VALUE = {
    enumerable: true,
    get(this: object): number | undefined {
      // Jest reports a failure with a copy of the value, which has this getter but no journal.
      return #journal in this ? valueOf(this.#journal) : undefined;
    },
  };

  // A job may have a counter for each word, so a counter's methods are made only when they are
  // used.
  static {
    for (const name of METHODS.keys()) {
      Object.defineProperty(this.prototype, name, {
        enumerable: true,
        get(this: object) {
          return #journal in this ? methodOf(this.#journal, name).callable : undefined;
        },
      });
    }
  }
}

const build = (journal: Journal): object => new Counter(journal);

/** The counter of a context or a reporter, which is a mock of its own. */
export function counterOf(owner: Journal, task: TaskState, label: readonly string[]): Journal {
  const known = owner.findChild("counter", label);
  if (known) return known;
  const name = `the counter ${counterName(label)}`;

  return owner.child({
    name,
    category: "counter",
    label,
    methods: METHODS,
    build,
    task,
  } as Blueprint);
}
