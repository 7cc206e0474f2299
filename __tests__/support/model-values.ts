// Values and expectations as plain descriptions, with the rules of docs/values.md written out
// naively.

import fc from "fast-check";
import * as m from "mrmock";
import { Bean } from "./helpers";

/** A description: what it is, and what it holds. */
export type Spec = [kind: string, content?: any];

const WRITABLES = {
  Text: m.Text,
  Int: m.IntWritable,
  Long: m.LongWritable,
  Float: m.FloatWritable,
};
const mapFields = (fields, to) =>
  Object.fromEntries(Object.entries(fields).map(([name, part]) => [name, to(part)]));

const MAKERS = {
  plain: (value) => value,
  ...mapFields(WRITABLES, (Class) => (value) => new Class(value)),
  Bean: ([name, weight]) => new Bean(name, weight),
  array: (items) => items.map(build),
  object: (fields) => mapFields(fields, build),
  any: () => m.any(),
  anyText: () => m.any(m.Text),
  captor: () => m.captor().capture(),
  argThat: () => m.argThat(Array.isArray),
  assertArg: () => m.assertArg(() => {}),
  matches: (text) => m.matches(text),
  lessThan: (bound) => m.lessThan(bound),
  greaterThan: (bound) => m.greaterThan(bound),
  closeTo: (target) => m.closeTo(target, 0.5),
  eq: ([part]) => m.eq(build(part)),
  not: ([part]) => m.not(build(part)),
  anyOf: (parts) => m.anyOf(...parts.map(build)),
  allOf: (parts) => m.allOf(...parts.map(build)),
  having: (fields) => m.having(mapFields(fields, build)),
  inAnyOrder: (items) => m.inAnyOrder(items.map(build)),
};

/** A new value, or matcher, each time. */
export const build = ([kind, content]: Spec): any => MAKERS[kind](content);

export enum Fit {
  Match,
  LookAlike,
  None,
}

const when = (isMatch) => (isMatch ? Fit.Match : Fit.None);
const worst = (fits: Fit[]): Fit => Math.max(Fit.Match, ...fits);
const isLeaf = ([kind]: Spec) => kind === "plain" || kind in WRITABLES;
const leafOf = ([kind, content]: Spec) => (kind === "Float" ? Math.fround(content) : content);

/** A Bean has its fields as the leaves that it reads back. */
const fieldsOf = ([kind, content]: Spec): Record<string, Spec> | undefined =>
  kind === "Bean"
    ? { name: ["plain", content[0]], weight: ["Float", content[1]] }
    : kind === "object"
      ? content
      : undefined;

function numberFit(actual: Spec, accepts: (number: number) => boolean): Fit {
  if (!isLeaf(actual) || !accepts(Number(leafOf(actual)))) return Fit.None;
  return typeof actual[1] === "string" ? Fit.LookAlike : Fit.Match;
}

function leafFit(expected: Spec, actual: Spec): Fit {
  if (!isLeaf(actual) || typeof expected[1] !== typeof actual[1]) return Fit.None;
  const hasFloat = expected[0] === "Float" || actual[0] === "Float";
  const [a, b] = [expected[1], actual[1]].map((it) => (hasFloat ? Math.fround(it) : it));
  if (a !== b) return Fit.None;
  return expected[0] === actual[0] || expected[0] === "plain" ? Fit.Match : Fit.LookAlike;
}

function fieldsFit(expected: Record<string, Spec>, actual: Spec, isInHaving): Fit {
  const fields = fieldsOf(actual);
  if (!fields) return Fit.None;
  const names = Object.keys(expected);
  return worst(
    names.map((it) => (fields[it] ? fit(expected[it], fields[it], isInHaving) : Fit.None)),
  );
}

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

export function fit(expected: Spec, actual: Spec, isInHaving = false): Fit {
  const [kind, content] = expected;
  const inner = (part, other = actual) => fit(part, other, isInHaving);
  if (isLeaf(expected)) return leafFit(expected, actual);
  switch (kind) {
    case "any":
    case "captor":
    case "assertArg":
      return Fit.Match;
    case "anyText":
      return when(actual[0] === "Text");
    case "argThat":
      return when(actual[0] === "array");
    case "matches":
      return when(typeof actual[1] === "string" && actual[1].includes(content));
    case "lessThan":
      return numberFit(actual, (number) => number < content);
    case "greaterThan":
      return numberFit(actual, (number) => number > content);
    case "closeTo":
      return numberFit(actual, (number) => Math.abs(number - content) <= 0.5);
    case "not":
      return when(fit(content[0], actual) !== Fit.Match);
    case "eq":
    case "allOf":
      return worst(content.map((part) => inner(part)));
    case "anyOf":
      return Math.min(...content.map((part) => inner(part)));
    case "having":
      return fieldsFit(content, actual, true);
    case "inAnyOrder":
      return Math.min(...orders(content).map((items) => inner(["array", items])));
    case "array":
      if (actual[0] !== "array" || actual[1].length !== content.length) return Fit.None;
      return worst(content.map((item, at) => inner(item, actual[1][at])));
    case "Bean":
      if (actual[0] === "Bean") return when(content.join() === actual[1].join());
      if (Object.keys(fieldsOf(actual) ?? {}).length !== 2) return Fit.None;
      return worst([Fit.LookAlike, fieldsFit(fieldsOf(expected)!, actual, false)]);
    default: {
      const hasMore = Object.keys(fieldsOf(actual) ?? {}).length > Object.keys(content).length;
      if (hasMore && !isInHaving) return Fit.None;
      const own = hasMore || actual[0] === "Bean" ? Fit.LookAlike : Fit.Match;
      return worst([own, fieldsFit(content, actual, isInHaving)]);
    }
  }
}

export const hasNot = (spec: unknown) => JSON.stringify(spec).includes('["not"');

// Many of these share a key in the index. The two words have the same hash there.
const leaves: Spec[] = [
  ...["1", "liquid", "costarring"].flatMap((text): Spec[] => [
    ["plain", text],
    ["Text", text],
  ]),
  ...["plain", "Int", "Long", "Float"].flatMap((kind): Spec[] => [
    [kind, 1],
    [kind, 2 ** 30 + 1],
  ]),
  ["plain", 2 ** 30],
  ["plain", 2],
  ["Bean", ["1", 1]],
  ["Bean", ["liquid", 1]],
  ["object", { name: ["plain", "1"], weight: ["plain", 1] }],
];

export const { value } = fc.letrec<{ value: Spec }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: fc.constantFrom(...leaves), weight: 3 },
    fc.tuple(fc.constant("array"), fc.array(tie("value"), { maxLength: 2 })),
    fc.tuple(
      fc.constant("object"),
      fc.dictionary(fc.constantFrom("name", "weight", "id"), tie("value"), { minKeys: 1 }),
    ),
  ),
}));

/**
 * An expectation that is near to a value: the same, but for other leaves and matchers in some
 * places.
 */
export function near(spec: Spec, choose: (bound: number) => number): Spec {
  const [kind, content] = spec;
  const pick = (options) => options[choose(options.length)];
  const again = (part = spec) => near(part, choose);
  const choice = choose(20);
  if (choice === 0) return [pick(["any", "any", "captor", "assertArg", "anyText", "argThat"])];
  if (choice === 1)
    return pick([
      ["matches", "i"],
      ["lessThan", 2],
      ["greaterThan", 1],
      ["closeTo", 1],
    ]);
  if (choice === 2) return [pick(["eq", "not"]), [again()]];
  if (choice === 3) return [pick(["anyOf", "allOf"]), [again(), again()]];
  if (choice < 7) return pick(leaves);
  if (kind === "array") {
    const items = content.map((item) => again(item));
    return choose(3) ? ["array", items] : ["inAnyOrder", items.reverse()];
  }
  const fields = fieldsOf(spec);
  if (!fields || (kind === "Bean" && choose(2))) return spec;
  const some = Object.entries(fields).slice(choose(2) ? 0 : -1);
  const parts = mapFields(Object.fromEntries(some), (part) =>
    kind === "Bean" ? ["plain", part[1]] : again(part),
  );
  return [pick(["object", "having"]), parts];
}
