import { formatCount } from "../../../support/text";
import type { Journal } from "../../recording/journal";
import { totalOf } from "../counter-totals";
import { describeDifferences } from "./difference";
import { firstOf, type Section } from "./layout";
import { distance } from "./nearest";

export function counterName([group, name]: readonly string[]): string {
  return `${group}.${name}`;
}

export function differentCounter(
  journal: Journal,
  label: readonly string[],
  wanted: number,
): Section[] {
  const counter = journal.findChild("counter", label);
  const opening = `Wanted the counter ${counterName(label)} to be ${formatCount(wanted)}`;
  const verdict = counter
    ? `${opening}, but it is ${formatCount(totalOf(counter))}.`
    : `${opening}, but it is 0: there is no such counter.`;
  const ranked = journal
    .childrenOf("counter")
    .map((other) => {
      const [group, name] = other.blueprint.label;
      return { other, gap: distance(label[0], group) + distance(label[1], name) };
    })
    .sort((a, b) => a.gap - b.gap)
    .map(({ other }) => other);
  if (ranked.length === 0) return [[verdict], ["No counter was used."]];
  const closest = ranked[0].blueprint.label;
  const differences = ["group", "name"].flatMap((noun, i) =>
    describeDifferences(noun, label[i], closest[i]).map((line) => `  ${line}`),
  );
  return [
    [verdict],
    counter ? [] : [`Closest counter: ${counterName(closest)}`, ...differences],
    ["Counters:", ...totals(ranked)],
  ];
}

export function unexpectedCounters(counters: readonly Journal[]): Section[] {
  return [
    ["Strict counter checking found counters that the test does not list:", ...totals(counters)],
  ];
}

function totals(counters: readonly Journal[]): string[] {
  return firstOf(
    counters,
    15,
    (counter) => `${counterName(counter.blueprint.label)} = ${formatCount(totalOf(counter))}`,
  );
}
