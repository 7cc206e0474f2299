import { checkAmount } from "../../hadoop/counters";
import { addTo, totalOf } from "../recording/counter-totals";
import { type Blueprint, findJournal, type Journal, methodsOf } from "../recording/journal";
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

/** A job may have a counter for each word, so a counter's methods are made only when they are used. */
const LAZY_METHODS = {};
for (const name of METHODS.keys()) {
  Object.defineProperty(LAZY_METHODS, name, {
    enumerable: true,
    get(this: object) {
      const journal = findJournal(this);
      return journal && methodOf(journal, name).callable;
    },
  });
}

const build = (): object => Object.create(LAZY_METHODS) as object;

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
