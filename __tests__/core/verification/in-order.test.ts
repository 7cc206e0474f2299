import { any, atLeast, calls, captor, inOrder, mockContext, times, verify } from "mrmock";
import { failureOf, passes, wordsWritten, written } from "../../support/helpers";

/** A context that was given (letter, position) for each letter. */
const spelled = (letters) => written(...[...letters].map((letter, at) => [letter, at]));

test.each<[string, string, number, number[]]>([
  ["a first unbroken run of that length", "aaba", 2, [0, 1]],
  ["a first run of one", "aba", 1, [0]],
  ["a first run that follows other calls", "baaba", 2, [1, 2]],
  ["all matches if the first run is shorter", "aba", 2, [0, 2]],
  ["the matches of several runs", "ababa", 3, [0, 2, 4]],
])("times() takes %s", (_, letters, count, taken) => {
  const context = spelled(letters);
  const values = captor();
  inOrder(context).verify(context).times(count).write("a", values.capture());
  expect(values.getAllValues()).toEqual(taken);
});

test.each([
  ["the first run is longer", "aaab", 2],
  ["the first run is shorter, and there are more matches in all", "ababa", 2],
  ["only a later run has that length", "abaa", 2],
])("times() fails if %s", (_, letters, count) => {
  const context = spelled(letters);
  const { kind } = failureOf(() => inOrder(context).verify(context).times(count).write("a", any()));
  expect(kind).toBe("VerificationInOrderFailure");
});

test.each<[string, boolean, (mocks) => unknown]>([
  ["an action of the same mock", true, ({ context }) => context.progress()],
  ["a call on another mock of the order", true, ({ inside }) => inside.progress()],
  ["a call on a mock outside the order", false, ({ outside }) => outside.progress()],
  ["a query", false, ({ context }) => context.getConfiguration()],
])("whether %s ends a run: %s", (_, endsRun, between) => {
  const mocks = { context: written(["a", 1]), inside: mockContext(), outside: mockContext() };
  const { context, inside } = mocks;
  between(mocks);
  context.write("a", 1);
  expect(passes(() => inOrder(context, inside).verify(context).write("a", 1))).toBe(endsRun);
});

test.each<[string, (chain) => any, number[]]>([
  ["atLeast() takes every match, past the first run", (it) => it.atLeast(1), [0, 1, 3]],
  ["atLeast() does not stop at a run of its count", (it) => it.atLeast(2), [0, 1, 3]],
  ["calls() stops within a run", (it) => it.calls(1), [0]],
  ["calls() takes as many as its count", (it) => it.calls(2), [0, 1]],
  ["calls() goes on past other calls", (it) => it.calls(3), [0, 1, 3]],
])("%s", (_, choose, taken) => {
  const context = spelled("aaba");
  const values = captor();
  choose(inOrder(context).verify(context)).write("a", values.capture());
  expect(values.getAllValues()).toEqual(taken);
});

test.each([
  ["calls() keeps what it found", calls(3), [0, 1]],
  ["times() captures nothing", times(3), []],
])("when there are too few calls, %s", (_, mode, captured) => {
  const context = spelled("aa");
  const values = captor();
  failureOf(() => inOrder(context).verify(context, mode).write("a", values.capture()));
  expect(values.getAllValues()).toEqual(captured);
});

test.each([
  ["no call", "", "WantedButNotInvoked"],
  ["other calls alone", "b", "ArgumentsAreDifferent"],
  ["too few calls", "a", "VerificationInOrderFailure"],
  ["too many calls", "aaa", "VerificationInOrderFailure"],
])("the first verification of an order, given %s, names its failure", (_, letters, kind) => {
  const context = spelled(letters);
  const check = () => inOrder(context).verify(context).times(2).write("a", any());
  expect(failureOf(check).kind).toBe(kind);
});

test("a call that is missing later on is a failure of order", () => {
  const context = spelled("ab");
  const order = inOrder(context);
  order.verify(context).write("a", 0);
  const { kind } = failureOf(() => order.verify(context).write("c", 1));
  expect(kind).toBe("VerificationInOrderFailure");
});

test.each([
  ["first", (a, b) => inOrder(a, b)],
  ["last", (a, b) => inOrder(b, a)],
])("an order goes on from the latest call taken, on the mock that is listed %s", (_, orderOf) => {
  const early = spelled("ab");
  const late = spelled("c");
  const order = orderOf(late, early);
  order.verify(early).write("a", 0);
  order.verify(late).write("c", 0);
  expect(passes(() => order.verify(early).write("b", 1))).toBe(false);
  expect(passes(() => verify(early).write("b", 1))).toBe(true);
});

test.each<[string, any, string | undefined]>([
  ["times(2)", times(2), "b a"],
  ["times(3)", times(3), ""],
  ["times(1)", times(1), undefined],
  ["calls(1)", calls(1), "a b a"],
  ["atLeast(1)", atLeast(1), ""],
])("on a a b a, %s of a leaves what the manual says", (_, mode, remaining) => {
  const context = wordsWritten("a a b a");
  const order = inOrder(context);
  expect(passes(() => order.verify(context, mode).write("a", 1))).toBe(remaining !== undefined);
  if (remaining === undefined) return;
  for (const word of remaining.match(/\w/g) ?? []) order.verify(context, calls(1)).write(word, 1);
  order.verifyNoMoreInteractions();
});
