import { print } from "../core/values/print";
import { snapshotOf } from "../core/values/snapshotter";
import { mustBeAwaited } from "../core/verification/must-be-awaited";
import { check, CHECK_OPTIONS, type CheckOptions } from "../jobs/check/check";
import type { Wording } from "../jobs/check/message";
import type { InputRecord } from "../jobs/check/run";
import { withoutAnnotation } from "../support/annotate";
import { checkOptions } from "../support/arguments";
import { captureSite } from "../support/stack";
import { listInWords } from "../support/text";
import { UsageError } from "../support/usage";
import { hasThreeRows, jobFor } from "./job";
import { CouchView } from "./view";

/** The options of `checkView`. */
export interface CheckViewOptions extends CheckOptions<never> {
  /** CouchDB's `group_level`. The default is the finest at which some group has three rows. */
  groupLevel?: number;
}

const groupLevel = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;

/**
 * Fails if a view's result changes when `reduce` is given its own results, or its rows in another
 * order, or both.
 * @example await checkView(couchView({ map, reduce }), docs);
 */
export function checkView(
  view: CouchView,
  docs: readonly object[],
  options: CheckViewOptions = {},
): Promise<void> {
  const site = captureSite(checkView, 10);
  const run = async (): Promise<void> => {
    if (!(view instanceof CouchView) || !Array.isArray(docs)) {
      throw new UsageError("Usage: checkView(couchView({ map, reduce }), [doc, doc, doc])");
    }
    view.ownReducer();
    checkOptions("checkView()", options, { ...CHECK_OPTIONS, groupLevel });
    const keysByDoc = docs.map((doc: object) => keysOf(view, doc));
    const level = options.groupLevel ?? finestLevel(keysByDoc.flat());
    const isEnough = (some: readonly InputRecord[]): boolean =>
      hasThreeRows(
        some.flatMap(({ number }) => keysByDoc[number - 1]),
        level,
      );
    const records = docs.map((_, at) => ({ key: at, value: null, path: "", number: at + 1 }));
    if (!isEnough(records)) {
      throw new UsageError(
        "No group has three rows, which is too few to check the view's reduce. Give it more documents that its map keeps.",
      );
    }
    const job = jobFor(view, docs, level);
    const sample = { job, paths: [""], records, keepsOrder: true, isEnough };
    await check(sample, options, wordingFor(docs, level), site);
  };
  return mustBeAwaited(run(), "checkView()", site);
}

function keysOf(view: CouchView, doc: object): unknown[] {
  const keys: unknown[] = [];
  view.map(doc, (key) => keys.push(key));
  return keys;
}

function finestLevel(keys: readonly unknown[]): number {
  let level = keys.reduce<number>((most, key) => Math.max(most, [key].flat().length), 1);
  while (level > 0 && !hasThreeRows(keys, level)) level--;
  return level;
}

/** The causes of checkJob that a view can have, in the order in which they are tried. */
const VIEW_CAUSES = {
  repetition: {
    name: "repetition",
    when: "the view is built again",
    advice: "Look for a clock, a random number, or a global that one document leaves to the next.",
  },
  combiner: {
    name: "rereduce",
    when: "reduce is given its own results",
    advice:
      "CouchDB reduces parts of a group, and then calls reduce(null, results, true). There, keys is null, and each value is an earlier result that may stand for many rows.",
  },
  "value order": {
    name: "value order",
    when: "the values come in another order",
    advice:
      "CouchDB gives reduce its rows, and in a rereduce its results, in no fixed order. Sort them, or pick one by comparing them. If the result is a list whose order means nothing, sort it with the option normalize.",
  },
};

type ViewCause = keyof typeof VIEW_CAUSES;

function wordingFor(docs: readonly object[], level: number): Wording<ViewCause> {
  const causes = Object.keys(VIEW_CAUSES) as ViewCause[];
  return {
    causes,
    causesTogether: causes,
    causesOfStart: causes,
    nameOf: (cause) => VIEW_CAUSES[cause].name,
    adviceOn: (cause) => VIEW_CAUSES[cause].advice,
    how: (failing) =>
      `at group level ${level} when ${listInWords(failing.map((cause) => VIEW_CAUSES[cause].when))}`,
    nouns: { subject: "view", input: "document" },
    show: ({ number }) => print(snapshotOf(docs[number - 1])),
    showKey: String,
    asInput: (records) => records.map(({ number }) => docs[number - 1]),
    ownError: withoutAnnotation,
  };
}
