import { locate } from "../../../support/stack";
import { plural } from "../../../support/text";
import { messageOf } from "../../../support/usage";
import type { CallLog } from "../../recording/call-log";
import type { Table } from "../../recording/call-table";
import type { Journal } from "../../recording/journal";
import { isMatch, same } from "../../values/compare";
import { print, printCall } from "../../values/print";
import { hasMatcher, type Snapshot } from "../../values/tree";
import type { Claim } from "../verifier";
import { expectedPairIn } from "../wanted";
import { describeDifferences } from "./difference";
import { frequencyTable } from "./frequency-table";
import { firstOf, listed, type Section } from "./layout";
import { nearestRow } from "./nearest";

export interface LoggedCall {
  readonly log: CallLog;
  readonly row: number;
}

export function wrongCount(claim: Claim, rows: readonly number[]): Section[] {
  const { log, mode } = claim;
  const called = `but it was called ${plural(rows.length, "time")}.`;
  if (rows.length > mode.max) {
    const verdict = `${wantedAtMost(claim)}, ${called}`;
    return [[verdict], matchingCalls(log, rows), otherCalls(log, rows), table(claim, rows[0])];
  }
  return [[`${wantedTimes(claim)}, ${called}`], ...closest(claim)];
}

export function noMatch(claim: Claim): Section[] {
  const { journal, log } = claim;
  const { name } = log.signature;
  if (log.length > 0) {
    const verdict = `${wantedTimes(claim)}, but ${name}() was only called with other arguments.`;
    return [[verdict], ...closest(claim)];
  }
  const verdict = `${wantedTimes(claim)}, but ${name}() was never called on ${journal.name}.`;
  return [[verdict], ...elsewhere(journal)];
}

export function wrongOrder(claim: Claim, rows: readonly number[], cursor?: LoggedCall): Section[] {
  const { log, mode, wanted } = claim;
  const all = log.args.find(wanted);
  const count = rows.length === 0 ? "not called" : `called ${plural(rows.length, "time")}`;
  const verdict = cursor
    ? `${wantedTimes(claim)} after ${named(cursor)}, but it was ${count} after that.`
    : `${wantedTimes(claim)}, but it was ${count}.`;
  const previous = cursor ? ["Previous call in order:", `  ${located(cursor)}`] : [];
  if (rows.length > mode.max) {
    const next = mode.min === 1 ? "call" : plural(mode.min, "call");
    const advice = `To match only the next ${next} and leave the later ones, use calls(${mode.min}).`;
    const hint = mode.name === "times" && mode.min > 0 ? [advice] : [];
    return [[`Wrong count in order. ${verdict}`, ...hint], previous, matchingCalls(log, rows)];
  }
  const earlier = all.slice(0, all.length - rows.length);
  if (earlier.length === 0) {
    return [[`Wrong count in order. ${verdict}`], previous, ...closest(claim)];
  }
  const before = firstOf(earlier, 5, (row) => located({ log, row }));
  return [[`Wrong order. ${verdict}`], previous, ["Matching calls up to that point:", ...before]];
}

export type CallTest = (log: CallLog, row: number) => boolean;

/** What happened instead, for a mock on which the wanted method was never called. */
export function elsewhere(journal: Journal): Section[] {
  const calls = callsIn(journal.interactions());
  const relatives = (journal.parent ?? journal)
    .childrenOf()
    .filter((other) => other !== journal && other.interactions().some((log) => log.length > 0));
  const counted = (other: Journal): string =>
    `${other.name}: ${plural(callsIn(other.interactions()).length, "call")}`;
  return [
    listed("Its other calls:", calls, 6, located),
    listed("Related mocks that were called:", relatives, 6, counted),
  ];
}

/**
 * A call under a heading, and how its row in `table`, its arguments or its pair, differs from
 * `wanted`.
 */
export function nearestMiss(
  heading: string,
  log: CallLog,
  table: Table,
  wanted: readonly Snapshot[],
  row: number | undefined,
): Section {
  if (row === undefined) return [];
  const where = locate(log.calls[row].site);
  const differences = differencesIn(log, table, wanted, row);
  const lines = [
    `${heading}: #${log.numberOf(row)}${where ? `, at ${where}` : ""}`,
    ...[named({ log, row }), ...differences].map((line) => `  ${line}`),
  ];
  if (differences.length === 0) return lines;

  // A search for a key alone says nothing about the value.
  const isKeyAlone = table === log.pairs && isOutput(log) && wanted.length === 1;
  const cells = isKeyAlone ? table.row(row).slice(0, 1) : table.row(row);
  return Object.assign(lines, { compared: { wanted, cells } });
}

/** A sentence for each difference. */
function differencesIn(
  log: CallLog,
  table: Table,
  wanted: readonly Snapshot[],
  row: number,
): string[] {
  const cells = table.row(row);
  const ofCells = wanted.slice(0, cells.length).flatMap((expected, column) => {
    const noun = nounFor(log, column, cells.length);
    try {
      return describeDifferences(noun, expected, cells[column]);
    } catch {
      return [`The ${noun} makes the matcher throw.`];
    }
  });
  const takesAnyArguments = table === log.args && !log.signature.parameters;
  if (!takesAnyArguments || wanted.length === cells.length) return ofCells;

  const count = `The call has ${plural(cells.length, "argument")}, and the verification has ${wanted.length}.`;
  // write({ key, value }) and write(key, value) cannot be compared argument by argument.
  const areBothPairs = log.calls[row].pair !== undefined && expectedPairIn(wanted)?.length === 2;
  const isRespelled = areBothPairs && Math.min(cells.length, wanted.length) === 1;
  return isRespelled ? [count] : [count, ...ofCells];
}

/** What to call one of `count` arguments. */
function nounFor(log: CallLog, column: number, count: number): string {
  const parameter = log.signature.parameters?.[column];
  if (parameter) return parameter;
  if (count === 1) return "argument";
  return isOutput(log) && column < 2 ? ["key", "value"][column] : `argument ${column + 1}`;
}

/** `#3 write(Text("a"), IntWritable(1)), at mapper.ts:14`. Only writes are numbered. */
export function located({ log, row }: LoggedCall): string {
  const where = locate(log.calls[row].site);
  const { failure } = log.calls[row];
  const threw = failure ? `, which threw ${print(messageOf(failure.error))}` : "";
  const number = isOutput(log) ? `#${log.numberOf(row)} ` : "";
  return `${number}${named({ log, row })}${where ? `, at ${where}` : ""}${threw}`;
}

/** For a failure about an output, the writes that it leaves out. */
export function failedWrites({ whole }: CallLog): Section {
  if (!whole) return [];
  const calls = callsIn([whole], (log, row) => log.calls[row].failure !== undefined);
  const heading = `${plural(calls.length, "write")} threw, and a write that threw is no output:`;
  return listed(heading, calls, 3, located);
}

export function named({ log, row }: LoggedCall): string {
  return printCall(log.signature.name, log.args.row(row));
}

function closest(claim: Claim): Section[] {
  const { log, wanted } = claim;
  const row = nearestRow(log.args, wanted);
  const nearest = nearestMiss("Closest other call", log, log.args, wanted, row);
  const verified =
    row !== undefined && log.isVerified(row) ? ["  This call is already verified."] : [];
  const marked = Object.assign([...nearest, ...verified], { compared: nearest.compared });
  const isOnlyCall = log.length === 1 && row !== undefined;
  const all = isOnlyCall ? [] : ifFew(`All calls of ${log.signature.name}():`, log);
  return [marked, all, table(claim, row)];
}

/** The calls that the message has not `shown` already. */
export function otherCalls(log: CallLog, shown: readonly number[]): Section {
  return ifFew(`Other calls of ${log.signature.name}():`, log, (_, row) => !shown.includes(row));
}

const FEW_CALLS = 5;

/** Lists a method's calls, unless it has many. */
function ifFew(heading: string, log: CallLog, test?: CallTest): Section {
  return log.length > FEW_CALLS ? [] : listed(heading, callsIn([log], test), FEW_CALLS, located);
}

/** A bar for one key says nothing that a list of its few calls does not. */
export function needsTable(log: CallLog): boolean {
  const keyAt = (row: number): Snapshot => log.pairs.row(row)[0];
  return log.length > FEW_CALLS || log.calls.some((_, row) => !same(keyAt(row), keyAt(0)));
}

function matchingCalls(log: CallLog, rows: readonly number[]): Section {
  return ["Matching calls:", ...firstOf(rows, 6, (row) => located({ log, row }))];
}

function table({ log, wanted }: Claim, row: number | undefined): Section {
  if (!hasPairs(log) || !needsTable(log)) return [];
  const [wantedKey] = expectedPairIn(wanted) ?? wanted;
  const isExact = !hasMatcher(wantedKey);
  const mustShow = (key: Snapshot): boolean =>
    (isExact && isMatch(wantedKey, key)) || (row !== undefined && same(key, log.pairs.row(row)[0]));
  return frequencyTable(log, 10, mustShow);
}

function isOutput(log: CallLog): boolean {
  return log.signature.role === "output";
}

export function hasPairs(log: CallLog): boolean {
  return isOutput(log) && log.rowWithoutPair === undefined;
}

export function callsIn(logs: readonly CallLog[], test: CallTest = () => true): LoggedCall[] {
  const all = logs.flatMap((log) => log.calls.map(({ time }, row) => ({ log, row, time })));
  return all.filter(({ log, row }) => test(log, row)).sort((a, b) => a.time - b.time);
}

export function wantedCall({ log, wanted }: Claim): string {
  return printCall(log.signature.name, wanted);
}

function wantedTimes(claim: Claim): string {
  return `Wanted ${wantedCall(claim)} ${claim.mode.wording}`;
}

export function wantedAtMost(claim: Claim): string {
  return claim.mode.max === 0 ? `Never wanted ${wantedCall(claim)}` : wantedTimes(claim);
}
