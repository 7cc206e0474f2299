import { distinct } from "../../core/values/lookup/distinct";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { append } from "../../support/lists";
import { messageOf } from "../../support/usage";
import { reduceTasksOf } from "../task/job";
import type { Comparator } from "../task/key-order";
import { Shuffle } from "../task/shuffle";
import type { Finding } from "./causes";
import { generator, type Random, shuffled } from "./random";
import type { Run, Sample } from "./run";

// The job's order must be consistent on the keys that the map wrote. None of this runs the job.

/** All pairs of up to this many keys are compared. Of more keys, those of a sample are. */
const MAX_KEYS = 100;

const ORDER_ADVICE =
  "A comparator must return 0 for equal keys, the opposite sign for swapped ones, and a < c wherever a < b and b < c. " +
  "Look for a missing case of equality, or for a subtraction that overflows or is rounded.";

const GROUP_ADVICE =
  "Hadoop groups neighbours only. Sort first by all that the grouping comparator looks at, and then by the rest. " +
  "By default, an array sorts item by item, and an object by its fields in the order of their names.";

/** One of the job's comparators. */
interface Order {
  readonly name: string;
  readonly compare: Comparator<KeyValue>;
}

export function findInconsistentOrder(
  { job }: Sample,
  plain: Run,
  seed: number,
): Finding | undefined {
  const shuffle = new Shuffle(job, reduceTasksOf(job));
  const name = job.keyOrderComparator
    ? "keyOrderComparator"
    : nameOfOwnOrder(plain.mapOutput[0]?.[0]);
  const order = { name, compare: shuffle.order };
  const grouping = job.keyGroupingComparator && {
    name: "keyGroupingComparator",
    compare: shuffle.grouping,
  };
  const random = generator(seed);

  // Keys of two reducers never meet.
  const partitions = new Map<number, KeyValue[]>();
  for (const record of plain.mapOutput.flat()) {
    append(partitions, shuffle.partitionOf(record), record);
  }
  try {
    for (const records of partitions.values()) {
      const byKey = distinct(records, ({ key }) => [key]);
      const keys = byKey.map(([first]) => first);
      const finding =
        unequalCopy(keys, order) ??
        contradiction(keys, order, random) ??
        (grouping && (unequalCopy(keys, grouping) ?? tornGroup(byKey, order, grouping, random)));
      if (finding) return finding;
    }
  } catch (error) {
    const details = messageOf(error).split("\n").slice(0, 10);
    return { verdict: "two of the map's keys cannot be compared", details, advice: ORDER_ADVICE };
  }
  return undefined;
}

function nameOfOwnOrder(record: KeyValue | undefined): string {
  const key = Object(restore(record?.key)) as object;
  return "compareTo" in key ? "compareTo" : "defaultOrder";
}

/** `a < b ? -1 : 1` has no answer for equal keys, so each value gets a call of reduce to itself. */
function unequalCopy(keys: readonly KeyValue[], order: Order): Finding | undefined {
  const copyOf = ({ key, value }: KeyValue): KeyValue => ({ key, value });
  const odd = keys.find((key) => order.compare(key, copyOf(key)) !== 0);
  if (!odd) return undefined;
  const details = [returned(order, odd, copyOf(odd))];
  return { verdict: "a key does not equal its own copy", details, advice: ORDER_ADVICE };
}

/** Any two keys must compare as they stand after the sort, both ways round. */
function contradiction(
  keys: readonly KeyValue[],
  order: Order,
  random: Random,
): Finding | undefined {
  const sorted = keys.toSorted(order.compare);
  const ranks = ranksIn(sorted, order);
  const isAsSorted = (early: number, late: number): boolean => {
    const sign = ranks[early] === ranks[late] ? 0 : -1;
    const forwards = order.compare(sorted[early], sorted[late]);
    const backwards = order.compare(sorted[late], sorted[early]);
    return Math.sign(forwards) === sign && Math.sign(backwards) === -sign;
  };
  const neighbours = sorted.slice(1).map((_, at): [number, number] => [at, at + 1]);
  const pairs = [...neighbours, ...pairsAmong(sorted.length, MAX_KEYS, random)];
  const odd = pairs.find(([early, late]) => !isAsSorted(early, late));
  if (!odd) return undefined;

  const culprits = fewestCulprits(...odd, isAsSorted).map((at) => sorted[at]);
  const first = culprits[0];
  const last = culprits.at(-1)!;
  const steps =
    culprits.length === 3
      ? [0, 1].map((at) => returned(order, culprits[at], culprits[at + 1]))
      : [];
  const details = [...steps, returned(order, first, last), returned(order, last, first)];
  return { verdict: "the order of the keys contradicts itself", details, advice: ORDER_ADVICE };
}

/**
 * Narrows a pair that is not as sorted to two neighbours, or to three keys of which only the outer
 * two disagree.
 */
function fewestCulprits(
  early: number,
  late: number,
  isAsSorted: (early: number, late: number) => boolean,
): number[] {
  if (late === early + 1) return [early, late];
  const middle = Math.floor((early + late) / 2);
  if (!isAsSorted(early, middle)) return fewestCulprits(early, middle, isAsSorted);
  if (!isAsSorted(middle, late)) return fewestCulprits(middle, late, isAsSorted);
  return [early, middle, late];
}

/**
 * The keys of one group must be neighbours. Hadoop asks a grouping comparator only for 0, and only
 * in sorted order.
 */
function tornGroup(
  byKey: readonly KeyValue[][],
  order: Order,
  grouping: Order,
  random: Random,
): Finding | undefined {
  // Where the order ties, a key that comes twice may stand both before and after another.
  const seconds = byKey.flatMap((records) => records.slice(1, 2));
  const sorted = [...byKey.map(([first]) => first), ...seconds].sort(order.compare);
  const groups = ranksIn(sorted, grouping);
  const torn = pairsAmong(sorted.length, 2 * MAX_KEYS, random).find(
    ([early, late]) =>
      groups[early] !== groups[late] && grouping.compare(sorted[early], sorted[late]) === 0,
  );
  if (!torn) return undefined;

  const [early, late] = torn;
  const between = sorted[Math.min(groups.indexOf(groups[early] + 1), late - 1)];
  const details = [
    returned(grouping, sorted[early], sorted[late]),
    `but the sort puts ${print(between.key)} between them:`,
    returned(order, sorted[early], between),
    returned(order, between, sorted[late]),
  ];
  return { verdict: "the keys of one group are not neighbours", details, advice: GROUP_ADVICE };
}

/** Numbers sorted keys from 0. A key that equals the one before it has the same number. */
function ranksIn(sorted: readonly KeyValue[], { compare }: Order): number[] {
  let rank = 0;
  return sorted.map((key, at) => (at > 0 && compare(sorted[at - 1], key) !== 0 ? ++rank : rank));
}

/** Every ascending pair among a sample of the places below `count`. */
function pairsAmong(count: number, sampleSize: number, random: Random): [number, number][] {
  const sample = shuffled([...Array(count).keys()], random).slice(0, sampleSize);
  sample.sort((a, b) => a - b);
  return sample.flatMap((early, at) =>
    sample.slice(at + 1).map((late): [number, number] => [early, late]),
  );
}

function returned({ name, compare }: Order, a: KeyValue, b: KeyValue): string {
  return `  ${name}(${print(a.key)}, ${print(b.key)}) returned ${compare(a, b)}`;
}
