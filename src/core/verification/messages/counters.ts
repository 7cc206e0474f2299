import { formatCount } from "../../../support/text";
import { totalOf } from "../../recording/counter-totals";
import type { Journal } from "../../recording/journal";
import { describeDifferences } from "./difference";
import { listed, type Section } from "./layout";
import { distance } from "./nearest";

export function counterName([group, name]: readonly string[]): string {
  return `${group}.${name}`;
}

export function differentCounter(journal: Journal, label: string[], wanted: number): Section[] {
  const counter = journal.findChild("counter", label);
  const opening = `Wanted the counter ${counterName(label)} to be ${formatCount(wanted)}`;
  const verdict = counter
    ? `${opening}, but it is ${formatCount(totalOf(counter))}.`
    : `${opening}, but it is 0: there is no such counter.`;
  const gapTo = ({ blueprint }: Journal): number =>
    distance(label[0], blueprint.label[0]) + distance(label[1], blueprint.label[1]);
  const gaps = new Map(journal.childrenOf("counter").map((other) => [other, gapTo(other)]));
  const ranked = [...gaps.keys()].sort((a, b) => gaps.get(a)! - gaps.get(b)!);
  if (ranked.length === 0) return [[verdict], ["No counter was used."]];
  const closest = ranked[0].blueprint.label;
  const differences = ["group", "name"].flatMap((noun, i) =>
    describeDifferences(noun, label[i], closest[i]).map((line) => `  ${line}`),
  );
  return [
    [verdict],
    counter ? [] : [`Closest counter: ${counterName(closest)}`, ...differences],
    listed("Counters:", ranked, 15, withTotal),
  ];
}

export function unexpectedCounters(counters: readonly Journal[]): Section[] {
  const heading = "Strict counter checking found counters that the test does not list:";
  return [listed(heading, counters, 15, withTotal)];
}

function withTotal(counter: Journal): string {
  return `${counterName(counter.blueprint.label)} = ${formatCount(totalOf(counter))}`;
}
