// A value gives the same verdicts wherever it stands. The oracle is the recipe that it was built
// from.

import fc from "fast-check";
import * as m from "mrmock";
import { snapshotOf } from "../../../src/core/values/snapshotter";
import { restore } from "../../../src/core/values/restore";
import { codecFor, snapshotFrom } from "../../../src/streaming/wire";
import { misuseOf, passes, written } from "../../support/helpers";
import { builderFor, dump } from "../../support/recipe-builder";
import { anyShape, areEqual, contentNear, contentOf, declarable } from "../../support/recipes";

const { build, classOf } = builderFor(m);

/** A shape, a content, and another that is near to it. */
const recipesOf = (shapes) =>
  shapes.chain((shape) =>
    contentOf(shape).chain((content) =>
      fc.tuple(fc.constant(shape), fc.constant(content), contentNear(shape, content)),
    ),
  );

/** A recipe is large, so half the usual runs must do. */
const forAll = (check, shapes = anyShape) =>
  fc.assert(
    fc.property(recipesOf(shapes), (recipe: any) => void check(...recipe)),
    { numRuns: fc.readConfigureGlobal().numRuns! / 2 },
  );

const asReadBack = (shape, content) => dump(build(shape, content, { isRounded: true }));

const SPELLINGS = {
  "whole values": { isReversed: true },
  "plain values and having()": { isReversed: true, forBean: m.having },
};

describe.each(Object.entries(SPELLINGS))("expected as %s", (_, style) => {
  test("verify() passes for an equal value, and never() for any other", () => {
    forAll((shape, content, other) => {
      const context = written(["k", build(shape, content)]);
      for (const claimed of [content, other]) {
        const expected = build(shape, claimed, style);
        const isEqual = areEqual(claimed, content);
        expect(passes(() => m.verify(context).write("k", expected))).toBe(isEqual);
        expect(passes(() => m.verify(context).never().write("k", expected))).toBe(!isEqual);
        expect(passes(() => m.verify(context).write("k", m.not(expected)))).toBe(!isEqual);
      }
    });
  });

  test("keys are counted by their content", () => {
    forAll((shape, content, other) => {
      const context = written(
        [build(shape, content), 1],
        [build(shape, other), 1],
        [build(shape, content, { isReversed: true }), 1],
      );
      const counts = areEqual(content, other) ? [3] : [2, 1];
      const keys = [content, other].map((each) => build(shape, each, style));

      expect(m.emissions(context).count(keys[0])).toBe(counts[0]);
      expect([...m.emissions(context).countByKey().values()]).toEqual(counts);
      m.verifyFrequencies(
        context,
        counts.map((count, at) => [keys[at], count] as const),
      );
    });
  });
});

test("never() does not pass on literals that have the fields of the Writables", () => {
  forAll((shape, content) => {
    let hasLiteral = false;
    const forBean = (fields) => {
      hasLiteral = true;
      return fields;
    };
    const expected = build(shape, content, { forBean });
    const context = written(["k", build(shape, content)]);
    const never = () => m.verify(context).never().write("k", expected);
    if (hasLiteral) expect(misuseOf(never)).toContain("would prove nothing");
    else expect(passes(never)).toBe(false);
  });
});

test("a captor gets the value, also from a field", () => {
  forAll((shape, content) => {
    const whole = m.captor();
    const inField = m.captor();
    const context = written([build(shape, content), { field: build(shape, content) }]);

    m.verify(context).write(whole.capture(), m.having({ field: inField.capture() }));

    expect(dump(whole.getValue())).toBe(asReadBack(shape, content));
    expect(dump(inField.getValue())).toBe(asReadBack(shape, content));
  });
});

test("a driver groups equal keys, and hands each value to the reducer", () => {
  const compare = (a, b) => Number(dump(a) > dump(b)) - Number(dump(a) < dump(b));
  forAll((shape, content, other) => {
    const seen: string[][] = [];
    const driver = new m.MapReduceDriver<any, any, any, any, any, any>(
      m.Mapper,
      (key, values, context) => {
        seen.push(Array.from(values, dump));
        context.write(key, seen.at(-1)!.length);
      },
    ).withKeyOrderComparator(compare);
    for (const each of [content, other, content]) {
      driver.withInput(build(shape, each), build(shape, each));
    }
    const groups = areEqual(content, other)
      ? [[content, content, content]]
      : [[content, content], [other]];
    for (const group of groups) driver.withOutput(build(shape, group[0]), group.length);

    driver.runTest(false);

    const wanted = groups.map((group) => group.map((each) => asReadBack(shape, each)));
    expect(seen.sort()).toEqual(wanted.sort());
  });
});

test.each(["mapOutputKey", "mapOutputValue"] as const)(
  "a Writable comes through the wire as a %s",
  (field) => {
    forAll((shape, content) => {
      const codec = codecFor({ [field]: classOf(shape) }, field);
      const value = build(shape, content);
      const wire = codec.encode(value, snapshotOf(value));
      const arrived = restore(snapshotFrom(codec, codec.decode(wire), wire));
      expect(dump(arrived)).toBe(asReadBack(shape, content));
    }, declarable(3));
  },
);
