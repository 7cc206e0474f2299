import { plural } from "../../../support/text";
import type { CallLog } from "../../recording/call-log";
import type { Journal } from "../../recording/journal";
import { print } from "../../values/print";
import type { Claim } from "../verifier";
import {
  callsIn,
  type CallTest,
  hasPairs,
  located,
  type LoggedCall,
  named,
  wantedCall,
} from "./calls";
import { frequencyTable } from "./frequency-table";
import { firstOf, type Section } from "./layout";

// The failures of only(), and of the checks for no more calls.

/**
 * Words a verdict, given a way to count the calls: `were("call")` is "1 call was" or "2 calls
 * were".
 */
type Verdict = (were: (noun: string) => string) => string;

export const wantedOnly =
  (claim: Claim): Verdict =>
  (were) =>
    `Wanted only ${wantedCall(claim)}, but ${were("other call")} made too:`;

export const wantedNoMoreInOrder =
  (last: LoggedCall | undefined): Verdict =>
  (were) =>
    `Wanted no more calls in order${last ? ` after ${named(last)}` : ""}, but ${were("call")} left over:`;

export const wantedNoMore =
  (journal: Journal): Verdict =>
  (were) =>
    `Wanted no more calls on ${journal.name}, but ${were("call")} not verified:`;

export const wantedNone =
  (journal: Journal): Verdict =>
  (were) =>
    `Wanted no calls on ${journal.name}, but ${were("call")} made:`;

/** Lists, in the order in which they were made, the calls that should not be there. */
export function leftOver(verdict: Verdict, logs: readonly CallLog[], isLeft: CallTest): Section[] {
  const calls = callsIn(logs, isLeft);
  const were = (noun: string): string =>
    `${plural(calls.length, noun)} ${calls.length === 1 ? "was" : "were"}`;
  const output = logs.find((log) => hasPairs(log) && log.length > LISTED);
  return [
    [verdict(were), ...firstOf(calls, LISTED, located)],
    queriesHint(calls),
    output ? frequencyTable(output, 8) : [],
  ];
}

const LISTED = 8;

/** Only the test can know which methods of a spy merely answer. */
function queriesHint(calls: readonly LoggedCall[]): Section {
  const ofSpy = calls.find(
    ({ log }) => !log.signature.parameters && log.signature.role === "action",
  );
  if (!ofSpy) return [];
  const { name } = ofSpy.log.signature;
  return [
    `If ${name}() only answers a question, name it in the option queries: spy(object, { queries: [${print(name)}] })`,
  ];
}
