import assert from "node:assert";
import { assertArg, description, inOrder, timeout, verify, verifyWrites } from "mrmock";
import { misuseOf, thrownBy, written } from "../../support/helpers";

const positive = () => assertArg((value) => expect(value).toBeGreaterThan(0));

test.each([true, false, null, 0, "", NaN, 0n])(
  "returning %p is answered with argThat",
  (result) => {
    const condition = assertArg(() => result);
    expect(misuseOf(() => verify(written(["a", 1])).write("a", condition))).toMatch(/argThat/);
  },
);

test.each([undefined, 1, { chained: true }])("an assertion may return %p", (result) => {
  const assertion = assertArg(() => result);
  verify(written(["a", 0])).write("a", assertion);
});

test("its error keeps its class, and names the call", () => {
  const context = written(["a", 1], ["a", -1]);
  const strict = assertArg((value) => assert.equal(value, 1));
  expect(thrownBy(() => verify(context).times(2).write("a", strict)).code).toBe("ERR_ASSERTION");
  for (const check of [
    () => verify(context).times(2).write("a", positive()),
    () => inOrder(context).verify(context).times(2).write("a", positive()),
    () => verifyWrites(context, Array(2).fill(["a", positive()])),
  ]) {
    const { message, stack } = thrownBy(check);
    expect(message).toMatch(/toBeGreaterThan[^]*call #2, write\("a", -1\)$/);
    expect(stack).toContain(message);
  }
});

test("a description goes before every error of its verification", async () => {
  const context = written(["a", 1], ["a", -1]);
  for (const expected of [positive(), assertArg(() => false), undefined, 7]) {
    const error = thrownBy(() => verify(context, description("row 9")).write("a", expected));
    expect([error.message, error.stack]).toEqual([
      expect.stringMatching(/^row 9\n(?![^]*row 9\n)/),
      expect.stringContaining("row 9\n"),
    ]);
  }
  await expect(
    verify(context, timeout(5).description("row 9")).write("a", positive()),
  ).rejects.toThrow(/^row 9\n[^]*call #2/);
});
