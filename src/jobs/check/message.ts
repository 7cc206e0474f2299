import { same } from "../../core/values/compare";
import { print } from "../../core/values/print";
import { hasParts, type Snapshot } from "../../core/values/tree";
import { describeDifferences } from "../../core/verification/messages/difference";
import { firstOf, layOut, type Section } from "../../core/verification/messages/layout";
import { VerificationError } from "../../core/verification/verification-error";
import type { Pair } from "../../hadoop/context";
import { plural } from "../../support/text";
import { messageOf } from "../../support/usage";
import { withoutCommon, type Written } from "./compare-outputs";
import type { InputRecord, Sample } from "./run";
import type { Fault } from "./run-comparer";
import type { Cause, Variation } from "./variations";

/** What a check tries, and how it speaks of that. Each platform has its own. */
export interface Wording {
  /** In the order in which they are tried. */
  readonly causes: readonly Cause[];
  /** The name under which a cause is reported, and what to look for. */
  about(cause: Cause): [name: string, advice: string];
  /** Completes "the output changes ...". */
  how(variation: Variation): string;
  /** What is checked, and what its input is made of: "job" and "record". */
  readonly nouns: [subject: string, input: string];
  show(record: InputRecord): string;
  showKey(key: Snapshot): string;
  /** These records, in the form in which the test passed them. */
  asInput(records: readonly InputRecord[]): unknown;
  /** What to report of an error that a run threw. */
  ownError(thrown: Error): Error;
}

const ROUNDING =
  "This may be rounding, from a formula that is less exact than a sum. If it is, say how much is " +
  "acceptable, with the option { tolerance: 1e-6 }. If it is not, the cause is the one named above.";

const SPLIT_GROUP =
  "A job with a grouping comparator needs a partitioner that looks only at what the comparator looks at.";

export function unstableOutput(
  fault: Fault,
  { records }: Sample,
  seed: number,
  wording: Wording,
): Error {
  const [name, usualAdvice] = wording.about(fault.cause);
  const [subject, noun] = wording.nouns;
  const cause = fault.sort === "error" ? wording.ownError(fault.error as Error) : undefined;
  const [verdict, details, advice]: [string, Section, string?] =
    fault.sort === "split group"
      ? [`the group of the key ${print(fault.key)} goes to more than one reducer`, [], SPLIT_GROUP]
      : fault.sort === "error"
        ? [
            `the ${subject} throws ${wording.how(fault.variation)}`,
            messageOf(cause).split("\n").slice(0, 10),
          ]
        : [
            `the output changes ${wording.how(fault.variation)}`,
            evidence(fault.odd, fault.outputs, wording),
            fault.sort === "doubt" ? ROUNDING : usualAdvice,
          ];
  const input = [
    `It shows with ${plural(records.length, noun)} of the input, which error.input has:`,
    ...firstOf(records, 8, (record) => `#${record.number} ${wording.show(record)}`),
  ];
  const heading = `${name}: ${verdict} (seed ${seed}).`;
  const message = layOut([[heading], details, input, advice ? [advice] : []]);
  const error = new VerificationError("OutputIsUnstable", message, cause ? { cause } : undefined);
  // Not enumerable, since a bigint or a cycle in an error crashes the workers of Jest 29.
  return Object.defineProperty(error, "input", { value: wording.asInput(records) });
}

function evidence(
  odd: Written,
  outputs: Pair<Written[], Written[]>,
  { showKey }: Wording,
): Section {
  const hasKey = ({ output, key }: Written): boolean => output === odd.output && same(key, odd.key);
  const [plain, varied] = outputs.map((all) => all.filter(hasKey));
  const left = withoutCommon(plain, varied);
  // The values that differ must not be among those cut off.
  const lines = [plain, varied].map((own, side) => {
    const values = [...new Set([...left[side].slice(0, 1), ...own])];
    return values.length > 0 ? firstOf(values, 3, ({ value }) => print(value)) : ["  nothing"];
  });
  const [a, b] = left.map((own) => own.at(0)?.value);
  const isEasyToMiss =
    a !== undefined && b !== undefined && (hasParts(a) || print(a).includes("…"));
  const pair = ({ key, value }: Written): string => `(${showKey(key)}, ${print(value)})`;
  const [own, other] = outputs.map((all) => all.slice(0, 10).map(pair).join(" "));
  const starts = [`The plain run's output begins: ${own}`, `This run's output begins: ${other}`];
  return [
    `For the key ${showKey(odd.key)}${odd.output}, the plain run wrote`,
    ...lines[0],
    "and this run wrote",
    ...lines[1],
    ...(isEasyToMiss ? describeDifferences("value", a, b).slice(0, 3) : []),
    ...(outputs.flat().every(hasKey) ? [] : starts),
  ];
}
