import fc from "fast-check";
import * as m from "mrmock";
import { build, Fit, fit, hasNot, near, type Spec, value } from "../../support/model-values";

// One long-lived mock against a list. The index and its caches must never change a verdict.

type Call = { pair: Spec[]; threw: boolean; isVerified: boolean };
type Outcome = "passes" | "fails" | "cannot tell";

function outcomeOf(check): Outcome {
  try {
    check();
    return "passes";
  } catch (error) {
    if (error instanceof m.VerificationError) return "fails";
    if (error instanceof m.UsageError && /looks like/.test(error.message)) return "cannot tell";
    throw error;
  }
}

const fitOf = (wanted: Spec[], { pair }: Call): Fit =>
  Math.max(...wanted.map((spec, c) => fit(spec, pair[c])));
const matching = (wanted, calls: Call[]) => calls.filter((it) => fitOf(wanted, it) === Fit.Match);
const hasLookAlike = (wanted, calls: Call[]) =>
  calls.some((it) => fitOf(wanted, it) === Fit.LookAlike);

/** Whether each wanted pair can have a call of its own, by trying every way. */
const canPair = ([first, ...rest]: Spec[][], calls: Call[]) =>
  !first ||
  matching(first, calls).some((call) =>
    canPair(
      rest,
      calls.filter((other) => other !== call),
    ),
  );

class Model {
  calls: Call[] = [];
  private order: m.InOrder;
  /** The number of calls that the order has left behind. */
  private cursor = 0;

  constructor(
    readonly mock: any,
    private readonly method: string,
    private readonly pool: Spec[],
    private readonly choose: (bound: number) => number,
  ) {
    this.order = m.inOrder(mock);
  }

  private pick<T>(options: T[]): T {
    return options[this.choose(options.length)];
  }

  private get output() {
    return this.calls.filter(({ threw }) => !threw);
  }

  private wanted(pair = [this.pick(this.pool), this.pick(this.pool)]): Spec[] {
    const base = this.calls.length > 0 && this.choose(4) ? this.pick(this.calls).pair : pair;
    return base.map((spec) => (this.choose(4) ? near(spec, this.choose) : ["any"]));
  }

  /** not() may also refuse to judge a look-alike, which is no verdict. */
  private check(wanted, expected: Outcome, action): boolean {
    const actual = outcomeOf(action);
    if (actual === "cannot tell" && hasNot(wanted)) return false;
    const seen = { wanted, calls: this.calls.map(({ pair }) => pair) };
    if (actual !== expected)
      throw new Error(`It ${actual}, not ${expected}: ${JSON.stringify(seen)}`);
    return actual === "passes";
  }

  write() {
    const pair = [this.pick(this.pool), this.pick(this.pool.slice(0, 2))];
    const write = this.mock.write ?? this.mock;
    const threw = this.choose(12) === 0;
    if (threw) {
      write.throws(new Error("full"));
      expect(() => write(...pair.map(build))).toThrow("full");
      write.resetBehavior();
    } else write(...pair.map(build));
    this.calls.push({ pair, threw, isVerified: false });
  }

  clear() {
    m.clearInvocations(this.mock);
    this.calls = [];
    this.cursor = 0;
  }

  during() {
    const start = this.calls.length;
    const window = m.during(this.mock, () => [0, 1, 2].forEach(() => this.write()));
    const inner = new Model(window, this.method, this.pool, this.choose);
    inner.calls = this.calls.slice(start).map((call) => ({ ...call }));
    for (const step of ["verify", "count", "verifyWrites", "noMore"]) inner[step]();
  }

  verify() {
    const wanted = this.wanted();
    const found = matching(wanted, this.calls);
    const n = this.choose(2) ? found.length : this.choose(3);
    const [mode, min, max] = this.pick<[m.Mode, number, number]>([
      [m.times(n), n, n],
      [m.times(n), n, n],
      [m.never(), 0, 0],
      [m.atLeast(n), n, Infinity],
      [m.atLeastOnce(), 1, Infinity],
      [m.atMost(n), 0, n],
      [m.atMostOnce(), 0, 1],
      [m.only(), this.calls.length > 1 ? Infinity : 1, 1],
    ]);
    const outcome = this.outcome(wanted, this.calls, found.length, min, max);
    if (
      !this.check(wanted, outcome, () =>
        m.verify(this.mock, mode)[this.method](...wanted.map(build)),
      )
    )
      return;
    for (const call of found) call.isVerified = true;
  }

  private outcome(wanted, calls, count, min, max): Outcome {
    if (count < min || count > max) return "fails";
    return min === 0 && max < Infinity && hasLookAlike(wanted, calls) ? "cannot tell" : "passes";
  }

  inOrder() {
    const wanted = this.wanted();
    const rest = this.calls.slice(this.cursor);
    const found = matching(wanted, rest);
    const n = this.choose(3);
    const firstRun = found.filter((call, at) => rest.indexOf(call) === rest.indexOf(found[0]) + at);
    const [mode, taken, min, max] = this.pick<[m.Mode, Call[], number, number]>([
      [m.times(n), n > 0 && firstRun.length === n ? firstRun : found, n, n],
      [m.atLeast(n), found, n, Infinity],
      [m.calls(n + 1), found.slice(0, n + 1), n + 1, Infinity],
    ]);
    const outcome = this.outcome(wanted, rest, taken.length, min, max);
    if (
      !this.check(wanted, outcome, () =>
        this.order.verify(this.mock, mode)[this.method](...wanted.map(build)),
      )
    )
      return;
    for (const call of taken) call.isVerified = true;
    if (taken.length > 0) this.cursor = this.calls.indexOf(taken.at(-1)!) + 1;
  }

  count() {
    const wanted = this.wanted();
    const { length } = matching(wanted, this.output);
    const outcome = length === 0 && hasLookAlike(wanted, this.output) ? "cannot tell" : "passes";
    this.check(wanted, outcome, () =>
      expect(m.emissions(this.mock).count(...wanted.map(build))).toBe(length),
    );
  }

  verifyWrites() {
    const { output } = this;
    // Trying every pairing takes too long for more.
    if (output.length > 6) return;
    const wanted = output.map(({ pair }) => (this.choose(3) ? pair : this.wanted()));
    if (this.choose(2)) wanted.reverse();
    const anyOrder = this.choose(2) === 0;
    const isInOrder = wanted.every((pair, at) => fitOf(pair, output[at]) === Fit.Match);
    const outcome = isInOrder || (anyOrder && canPair(wanted, output)) ? "passes" : "fails";
    const pairs: any = wanted.map((pair) => pair.map(build));
    if (!this.check(wanted, outcome, () => m.verifyWrites(this.mock, pairs, { anyOrder }))) return;
    for (const call of output) call.isVerified = true;
  }

  noMore() {
    const outcome = this.calls.every(({ isVerified }) => isVerified) ? "passes" : "fails";
    this.check([], outcome, () => m.verifyNoMoreInteractions(this.mock));
  }
}

const STEPS = {
  write: 10,
  verify: 8,
  count: 4,
  inOrder: 3,
  verifyWrites: 2,
  noMore: 2,
  during: 1,
  clear: 1,
};
const steps = Object.entries(STEPS).flatMap(([name, weight]) => Array(weight).fill(name));

test.each<[string, () => unknown]>([
  ["write", m.mockContext],
  ["emit", m.mockEmit],
])("any sequence of steps on %s() gives the verdicts of a naive model", (method, make) => {
  const pool = fc.array(value, { minLength: 3, maxLength: 8 });
  const property = fc.property(pool, fc.noBias(fc.infiniteStream(fc.nat())), (pool, numbers) => {
    const choose = (bound) => numbers.next().value % bound;
    const model = new Model(make(), method, pool, choose);
    for (let step = 0; step < 80; step++) model[steps[choose(steps.length)]]();
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true });
});
