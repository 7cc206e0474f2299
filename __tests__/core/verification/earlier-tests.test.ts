// These tests share mocks on purpose. The tests of the packed package try the rule under each
// runner.

import * as m from "mrmock";
import { mockMapContext } from "mrmock/netsuite";
import { misuseOf } from "../../support/helpers";

const EARLIER = /earlier test.*"the earlier one".*beforeEach.*clearInvocations/;

describe("a mock that an earlier test has called", () => {
  const context = m.mockContext();
  const reporter = m.mockReporter();
  const spied = m.spy({ log() {} });
  const netSuite = mockMapContext({ key: "1", value: "a" });
  const reader = m.emissions(context);
  const order = m.inOrder(context);
  const driver = new m.MapDriver(m.Mapper).withInput("a", 1);
  let window;

  test("the earlier one", () => {
    window = m.during(context, () => context.write("a", 1));
    context.getCounter("g", "n").increment();
    new m.MultipleOutputs(context).write("side", "a", 1);
    reporter.incrCounter("g", "n", 1);
    spied.log();
    netSuite.write("a", "1");
    driver.run();
    m.verify(context).write("a", 1);
  });

  test.each([
    () => m.verify(context).write("a", 1),
    () => m.verify(context).never().write("b", 1),
    () => m.verify(context).timeout(5).write("a", 1),
    () => m.verifyWrites(context, [["a", 1]]),
    () => m.verifyFrequencies(context, { a: 1 }),
    () => m.verifyNoMoreInteractions(context),
    () => m.verifyNoInteractions(context),
    () => order.verify(context).write("a", 1),
    () => order.verifyNoMoreInteractions(),
    () => reader.count("a"),
    () => context.write.callCount,
    () => context.write.returnValues,
    () => expect(context.write).toHaveBeenCalled(),
    () => m.verify(window).write("a", 1),
    () => m.verify(m.namedOutput(context, "side")).write("a", 1),
    () => m.verify(context.getCounter("g", "n")).increment(1),
    () => m.verifyCounter(context, "g", "n", 1),
    () => m.verifyCounter(reporter, "g", "n", 1),
    () => context.getCounters().toJSON(),
    () => expect(context.getCounters()).toEqual({ g: { n: 1 } }),
    () => context.getCounters().findCounter("g", "n"),
    () => m.verify(spied).log(),
    () => m.verify(netSuite).write("a", "1"),
    () => m.verify(driver.getContext()).write("a", 1),
  ])("refuses %s", (check) => {
    expect(misuseOf(check)).toMatch(EARLIER);
  });

  test("can be stubbed, and isolated by during()", () => {
    context.getStatus.returns("busy");
    const own = m.during(context, () => {
      context.write(context.getStatus(), 1);
      context.getCounter("g", "n").increment();
    });
    m.verify(own).only().write("busy", 1);
    m.verifyCounter(own, "g", "n", 1);
  });

  test("is as new after clearInvocations(), but for its counters' totals", () => {
    m.clearInvocations(context, reporter);
    m.verifyNoInteractions(context, reporter);
    expect(misuseOf(() => m.verifyCounter(reporter, "g", "n", 1))).toMatch(EARLIER);

    reporter.getCounter("g", "n").setValue(0);
    reporter.incrCounter("g", "n", 2);
    m.verifyCounter(reporter, "g", "n", 2);
  });
});

describe("a mock that has only answered queries", () => {
  const context = m.mockContext();

  test.each([1, 2])("can be verified by test %i", () => {
    context.getConfiguration();
    context.getCounter("g", "n").getValue();
    m.verifyNoInteractions(context);
    m.verifyCounter(context, "g", "n", 0);
  });
});
