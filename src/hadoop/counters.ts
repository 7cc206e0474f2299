import { checkString, wrongType } from "./io/checks";

/** A total that the tasks of a job add to. Its values are safe integers. */
export interface Counter {
  /** Adds to the counter: 1 unless given. The amount may be negative. */
  increment(amount?: number | bigint): void;
  /** What this task has counted. After a job, it is the total of all tasks. */
  getValue(): number;
  /** Replaces what this task has counted. */
  setValue(value: number | bigint): void;
  /** Its name within its group. */
  getName(): string;
  /** The name of its group. */
  getGroupName(): string;
}

/** A member of a `counterGroup`, which stands in for a Java enum constant. */
export interface CounterName {
  /** The name of the group, as that of a Java enum. */
  readonly group: string;
  /** The name of the counter within its group. */
  readonly name: string;
}

/** The two ways to name a counter. */
export type CounterId = [counter: CounterName] | [group: string, name: string];

/**
 * Typed counter names. A TypeScript enum will not do: it has no name at run time.
 * @example
 * const Word = counterGroup("Word", ["LONG", "SHORT"]);
 * context.getCounter(Word.LONG).increment();
 */
export function counterGroup<const Name extends string>(
  group: string,
  names: readonly Name[],
): Readonly<Record<Name, CounterName>> {
  const members = names.map((name) => {
    checkCounterId([group, name]);
    return [name, Object.freeze({ group, name })];
  });
  return Object.freeze(Object.fromEntries(members) as Record<Name, CounterName>);
}

/** Replaces a leading CounterName by its group and its name. */
export function spellOut(args: readonly unknown[]): readonly unknown[] {
  const first = args[0] as Partial<CounterName> | null | undefined;
  return first?.group === undefined ? args : [first.group, first.name, ...args.slice(1)];
}

export function checkCounterId(args: readonly unknown[]): [group: string, name: string] {
  const [group, name] = spellOut(args);
  if (typeof group !== "string") {
    throw wrongType("A counter", "a group and a name, or a member of a counterGroup()", group);
  }
  return [group, checkString(name as string, "A counter's name")];
}

export function checkAmount(amount: unknown): number {
  const number = typeof amount === "bigint" ? Number(amount) : amount;
  if (typeof number !== "number") throw wrongType("A counter", "a number", amount);
  if (Number.isSafeInteger(number)) return number + 0;
  throw new RangeError(`A counter takes a safe integer, but got ${number}.`);
}

/**
 * The counters of a task or a job. They compare as their totals, without those of 0.
 * @example expect(context.getCounters()).toEqual({ Word: { LONG: 3 } });
 */
export abstract class Counters implements Iterable<Counter> {
  /**
   * @internal Those of a mock have the prototype of a literal, since strict comparisons look at it.
   */
  static [Symbol.hasInstance](value: unknown): boolean {
    return typeof (value as Partial<Counters> | null | undefined)?.findCounter === "function";
  }

  /** A counter that nothing has touched is 0. */
  abstract findCounter(...id: CounterId): Counter;

  /** The counters that are not 0, by group and by name. */
  abstract [Symbol.iterator](): Iterator<Counter>;

  /** The totals, as `{ group: { name: total } }`. */
  toJSON(): Record<string, Record<string, number>> {
    const groups = new Map<string, [string, number][]>();
    for (const [group, name, total] of this.totals()) {
      if (!groups.get(group)?.push([name, total])) groups.set(group, [[name, total]]);
    }
    return Object.fromEntries(
      Array.from(groups, ([group, totals]) => [group, Object.fromEntries(totals)]),
    );
  }

  protected abstract totals(): Iterable<[group: string, name: string, total: number]>;
}
