import { locate } from "../../../support/stack";
import { plural } from "../../../support/text";
import type { CallLog } from "../../recording/call-log";
import type { Journal } from "../../recording/journal";
import { pairIn } from "../../recording/signature";
import type { Table } from "../../recording/table";
import { hasMatcher } from "../../values/content";
import { matches, same } from "../../values/equality";
import { formatCall } from "../../values/format";
import type { Mode } from "../modes";
import type { Query } from "../verifier";
import { describeDifferences } from "./difference";
import { firstOf, type Section } from "./layout";
import { nearestRow } from "./nearest";
import { frequencyTable } from "./table";

export interface Call {
  readonly log: CallLog;
  readonly row: number;
}

export function wrongCount(query: Query, rows: readonly number[]): Section[] {
  const { log, mode } = query;
  const called = `but it was called ${plural(rows.length, "time")}.`;
  if (rows.length > mode.max) {
    const opening = mode.max === 0 ? `Never wanted ${wantedCall(query)}` : wantedTimes(query);
    return [[`${opening}, ${called}`], matchingCalls(log, rows), table(query, rows[0])];
  }
  return [[`${wantedTimes(query)}, ${called}`], ...closest(query)];
}

export function noMatch(query: Query): Section[] {
  const { journal, log } = query;
  const { name } = log.signature;
  if (log.length > 0) {
    const verdict = `${wantedTimes(query)}, but ${name}() was only called with other arguments.`;
    return [[verdict], ...closest(query)];
  }
  const verdict = `${wantedTimes(query)}, but ${name}() was never called on ${journal.name}.`;
  return [[verdict], ...elsewhere(journal)];
}

export function wrongOrder(query: Query, rows: readonly number[], cursor?: Call): Section[] {
  const { log, mode, wanted } = query;
  const all = log.args.find(wanted);
  const count = rows.length === 0 ? "not called" : `called ${plural(rows.length, "time")}`;
  const verdict = cursor
    ? `${wantedTimes(query)} after ${named(cursor)}, but it was ${count} after that.`
    : `${wantedTimes(query)}, but it was ${count}.`;
  const previous = cursor ? ["Previous call in order:", `  ${located(cursor)}`] : [];
  if (rows.length > mode.max) {
    const hint =
      mode.min > 0
        ? [
            `To match only the next ${mode.min === 1 ? "call" : plural(mode.min, "call")} and leave the later ones, use calls(${mode.min}).`,
          ]
        : [];
    return [[`Wrong count in order. ${verdict}`, ...hint], previous, matchingCalls(log, rows)];
  }
  const earlier = all.slice(0, all.length - rows.length);
  if (earlier.length === 0)
    return [[`Wrong count in order. ${verdict}`], previous, ...closest(query)];
  const before = firstOf(earlier, 5, (row) => located({ log, row }));
  return [[`Wrong order. ${verdict}`], previous, ["Matching calls up to that point:", ...before]];
}

export function lookAlike(query: Query, row: number): Section[] {
  return [
    [
      `${query.mode.max === 0 ? `Never wanted ${wantedCall(query)}` : wantedTimes(query)}, but a call looks like that one and is not equal to it, so this check would prove nothing.`,
    ],
    nearestMiss("The call", query.log, query.log.args, query.wanted, row),
    [
      query.log.args.widthOf(row) > query.wanted.length
        ? "List every argument of the call: any() stands for one that does not matter."
        : "Expect the arguments as the job passes them.",
      "If you do mean the difference, say so with any(Class) or argThat().",
    ],
  ];
}

type NoOtherCallsClaim =
  { only: Query } | { after: Call | undefined } | { noMoreOn: Journal } | { noneOn: Journal };

/** Lists, in the order in which they were made, the calls that should not be there. */
export function leftOver(
  claim: NoOtherCallsClaim,
  logs: readonly CallLog[],
  isLeft: (log: CallLog, row: number) => boolean,
): Section[] {
  const calls = callsIn(logs, isLeft);
  const count = (noun: string): string =>
    `${plural(calls.length, noun)} ${calls.length === 1 ? "was" : "were"}`;
  const verdict =
    "only" in claim
      ? `Wanted only ${wantedCall(claim.only)}, but ${count("other call")} made too:`
      : "after" in claim
        ? `Wanted no more calls in order${claim.after ? ` after ${named(claim.after)}` : ""}, but ${count("call")} left over:`
        : "noMoreOn" in claim
          ? `Wanted no more calls on ${claim.noMoreOn.name}, but ${count("call")} not verified:`
          : `Wanted no calls on ${claim.noneOn.name}, but ${count("call")} made:`;
  const output = logs.find((log) => hasPairs(log) && log.length > LISTED);
  return [[verdict, ...firstOf(calls, LISTED, located)], output ? frequencyTable(output, 8) : []];
}

const LISTED = 8;

/** What happened instead, for a mock on which the wanted method was never called. */
export function elsewhere(journal: Journal): Section[] {
  const calls = callsIn(journal.interactions(), () => true);
  const relatives = (journal.parent ?? journal)
    .childrenOf()
    .filter((other) => other !== journal && other.interactions().some((log) => log.length > 0));
  const counted = (other: Journal): string =>
    `${other.name}: ${plural(callsIn(other.interactions(), () => true).length, "call")}`;
  return [
    calls.length > 0 ? ["Its other calls:", ...firstOf(calls, 6, located)] : [],
    relatives.length > 0
      ? ["Related mocks that were called:", ...firstOf(relatives, 6, counted)]
      : [],
  ];
}

/** A call under a heading, and how its row in `table`, its arguments or its pair, differs from `wanted`. */
export function nearestMiss(
  heading: string,
  log: CallLog,
  table: Table,
  wanted: readonly unknown[],
  row: number | undefined,
): Section {
  if (row === undefined) return [];
  const { name, parameters } = log.signature;
  const where = locate(log.sites[row]);
  const cells = table.row(row);
  const isPair = isOutput(log) && cells.length > 1;
  const differences = wanted.slice(0, cells.length).flatMap((arg, c) => {
    const noun =
      parameters?.[c] ??
      (isPair && c < 2 ? ["key", "value"][c] : cells.length > 1 ? `argument ${c + 1}` : "argument");
    try {
      return describeDifferences(noun, arg, cells[c]);
    } catch {
      return [`The ${noun} makes the matcher throw.`];
    }
  });
  if (table === log.args && !parameters && wanted.length !== cells.length) {
    const count = `The call has ${plural(cells.length, "argument")}, and the verification has ${wanted.length}.`;
    // Arguments that are spelled in another way cannot be compared one by one.
    const isRespelled =
      isOutput(log) &&
      Math.min(cells.length, wanted.length) === 1 &&
      pairIn(cells) &&
      pairIn(wanted);
    differences.splice(0, isRespelled ? Infinity : 0, count);
  }
  // A search for a key alone says nothing about the value.
  const shown = table === log.pairs && isPair && wanted.length === 1 ? cells.slice(0, 1) : cells;
  const lines = [
    `${heading}: #${row + 1}${where ? `, at ${where}` : ""}`,
    ...[formatCall(name, log.args.row(row)), ...differences].map((line) => `  ${line}`),
  ];
  return Object.assign(lines, {
    compared: differences.length > 0 ? { wanted, cells: shown } : undefined,
  });
}

/** `#3 write(Text("a"), IntWritable(1)), at mapper.ts:14`. Only writes are numbered. */
export function located({ log, row }: Call): string {
  const where = locate(log.sites[row]);
  return `${isOutput(log) ? `#${row + 1} ` : ""}${named({ log, row })}${where ? `, at ${where}` : ""}`;
}

function named({ log, row }: Call): string {
  return formatCall(log.signature.name, log.args.row(row));
}

function closest(query: Query): Section[] {
  const row = nearestRow(query.log.args, query.wanted);
  return [
    nearestMiss("Closest other call", query.log, query.log.args, query.wanted, row),
    table(query, row),
  ];
}

function matchingCalls(log: CallLog, rows: readonly number[]): Section {
  return ["Matching calls:", ...firstOf(rows, 6, (row) => located({ log, row }))];
}

function table({ log, wanted }: Query, row: number | undefined): Section {
  if (!hasPairs(log)) return [];
  const [wantedKey] = pairIn(wanted) ?? wanted;
  const isExact = !hasMatcher(wantedKey);
  const mustShow = (key: unknown): boolean =>
    (isExact && matches(wantedKey, key)) ||
    (row !== undefined && same(key, log.pairs.columns[0][row]));
  return frequencyTable(log, 10, mustShow);
}

function isOutput(log: CallLog): boolean {
  return log.signature.role === "output";
}

function hasPairs(log: CallLog): boolean {
  return isOutput(log) && log.rowWithoutPair === undefined;
}

function callsIn(logs: readonly CallLog[], test: (log: CallLog, row: number) => boolean): Call[] {
  return logs
    .flatMap((log) =>
      [...log.times.keys()].filter((row) => test(log, row)).map((row) => ({ log, row })),
    )
    .sort((a, b) => a.log.times[a.row] - b.log.times[b.row]);
}

function wantedCall({ log, wanted }: Query): string {
  return formatCall(log.signature.name, wanted);
}

function wantedTimes(query: Query): string {
  return `Wanted ${wantedCall(query)} ${amount(query.mode)}`;
}

function amount({ name, min, max }: Mode): string {
  if (name === "atMost") return `at most ${plural(max, "time")}`;
  return `${max > min ? "at least " : ""}${plural(min, "time")}`;
}
