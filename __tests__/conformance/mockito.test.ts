import * as mrmock from "mrmock";
import scenarios from "./mockito/verdicts.json";

const spellings = {
  "verify(mock, mode)": (start, mock, [name, ...count]) =>
    name === "default" ? start(mock) : start(mock, mrmock[name](...count)),
  "verify(mock).mode()": (start, mock, [name, ...count]) =>
    name === "default" ? start(mock) : start(mock)[name](...count),
};

function play({ calls, steps }, spell) {
  const mocks = [mrmock.mockContext(), mrmock.mockContext()];
  const order = mrmock.inOrder(mocks[0], mocks[1]);
  for (const [mock, method, ...args] of calls) mocks[mock][method](...args);

  return steps.map((step) => {
    const mock = mocks[step.mock];
    const captors: mrmock.Captor<unknown>[] = [];
    const matcher = (arg) => {
      if ("eq" in arg) return arg.eq;
      if ("gt" in arg) return mrmock.greaterThan(arg.gt);
      if ("any" in arg) return mrmock.any();
      captors.push(mrmock.captor());
      return captors.at(-1)!.capture();
    };
    const check = (start) => spell(start, mock, step.mode)[step.method](...step.args.map(matcher));
    const operations = {
      verify: () => check(mrmock.verify),
      inOrder: () => check(order.verify),
      noMore: () => mrmock.verifyNoMoreInteractions(mock),
      none: () => mrmock.verifyNoInteractions(mock),
      clear: () => mrmock.clearInvocations(mock),
      inOrderNoMore: () => order.verifyNoMoreInteractions(),
    };
    let error;
    try {
      operations[step.op]();
    } catch (thrown) {
      if (!(thrown instanceof mrmock.VerificationError)) throw thrown;
      error = thrown.kind;
    }
    const captured = captors.length > 0 ? captors.map((each) => each.getAllValues()) : undefined;
    return { ...step, ok: !error, error, captured };
  });
}

test.each(Object.entries(spellings))("all 600 of Mockito's verdicts hold for %s", (_, spell) => {
  expect(scenarios).toHaveLength(600);
  for (const scenario of scenarios) {
    expect({ ...scenario, steps: play(scenario, spell) }).toEqual(scenario);
  }
});
