import Big from "big.js";
import { ObjectId } from "bson";
import Decimal from "decimal.js";
import * as Immutable from "immutable";
import { DateTime, Duration } from "luxon";
import moment from "moment";
import {
  any,
  captor,
  checkJob,
  emissions,
  Mapper,
  MapReduceDriver,
  verify,
  verifyFrequencies,
} from "mrmock";
import { failureOf, isMatch, misuseOf, written } from "../../support/helpers";

const day = (n) => DateTime.fromISO(`2020-01-0${n}T00:00:00Z`, { zone: "utc" });
const after = (value, use) => (use(value), value);
const id = (n) => new ObjectId(String(n).repeat(24));
const count = (key, values, context) => context.write(key, [...values].length);

describe.each<[string, () => unknown, () => unknown, () => unknown]>([
  [
    "a luxon DateTime",
    () => day(1),
    () => after(day(1), (it) => [it.weekday, it.weekdayLong, it.weekNumber]),
    () => day(2),
  ],
  [
    "a luxon Duration",
    () => Duration.fromObject({ days: 1 }),
    () => Duration.fromISO("P1D"),
    () => Duration.fromISO("P2D"),
  ],
  ["a moment", () => moment(0), () => moment("1970-01-01T00:00:00Z"), () => moment(1)],
  ["a Decimal", () => new Decimal("1.5"), () => new Decimal(3).div(2), () => new Decimal(2)],
  ["a Big", () => new Big("1.5"), () => new Big(3).div(2), () => new Big(2)],
  [
    "an Immutable Map",
    () => Immutable.Map({ a: 1 }),
    () => Immutable.Map().set("a", 1),
    () => Immutable.Map({ a: 2 }),
  ],
  [
    "an Immutable List of objects",
    () => Immutable.List([{ x: 1 }]),
    () => Immutable.List([{ x: 1 }]),
    () => Immutable.List([{ x: 2 }]),
  ],
  [
    "an Immutable List that was built in another way",
    () => Immutable.List([{ x: 1 }]),
    () => Immutable.List().push({ x: 1 }),
    () => Immutable.List([{ x: 2 }]),
  ],
  ["an ObjectId", () => id(1), () => after(id(1), String), () => id(2)],
  ["a URL", () => new URL("http://a/"), () => new URL("HTTP://a:80"), () => new URL("http://b/")],
])("%s", (_, one, twin, other) => {
  test("equals its twin and no other, at any depth", () => {
    const context = written(["k", one()], ["deep", { list: [one()] }]);
    verify(context).write("k", twin());
    verify(context).write("deep", { list: [twin()] });
    verify(context).never().write("k", other());
    failureOf(() => verify(context).never().write("k", twin()));
    expect(failureOf(() => verify(context).write("k", other())).message).toMatch(/was wanted/);
  });

  test("is one key, and is handed out in working order", () => {
    const context = written([one(), 1], [other(), 1], [twin(), 1]);
    expect([...emissions(context).countByKey().values()]).toEqual([2, 1]);
    verifyFrequencies(context, emissions(context).countByKey());
    expect(JSON.stringify(emissions(context).keys()[0])).toBe(JSON.stringify(one()));
  });

  test("is sorted, grouped and partitioned by its JSON", async () => {
    const pairs = [other(), one(), twin()].map((key) => [key, 1] as const);
    new MapReduceDriver(Mapper, count)
      .withAll(pairs)
      .withOutput(one(), 2)
      .withOutput(other(), 1)
      .runTest();
    await checkJob({ mapper: Mapper, reducer: count }, pairs);
  });
});

class Money {
  constructor(
    public amount: any,
    public currency = "EUR",
  ) {}
  toJSON() {
    return this.amount;
  }
  equals(other) {
    return this.currency === other.currency;
  }
}

test("both the JSON and equals() must agree, and a field may be a matcher", () => {
  expect(isMatch(new Money(1), new Money(2))).toBe(false);
  expect(isMatch(new Money(1), new Money(1, "NOK"))).toBe(false);
  expect([
    isMatch(new Money(any()), new Money(1)),
    isMatch(new Money(any(), "NOK"), new Money(1)),
  ]).toEqual([true, false]);
});

test("a class with toJSON() alone is its fields, even if one of them is a URL", () => {
  class Link {
    url = new URL("http://a/");
    constructor(public secret) {}
    toJSON() {
      return "link";
    }
  }
  expect([isMatch(new Link(1), new Link(1)), isMatch(new Link(1), new Link(2))]).toEqual([
    true,
    false,
  ]);
});

test("an Immutable Set is the same in any order", () => {
  expect(isMatch(Immutable.Set([1, 2]), Immutable.Set([2, 1]))).toBe(true);
});

test("deeply nested value types are copied in time", () => {
  const nested = (leaf) =>
    Array.from({ length: 40 }).reduce((inner) => Immutable.List([inner]), leaf);
  expect([isMatch(nested(1), nested(1)), isMatch(nested(1), nested(2))]).toEqual([true, false]);
});

test("a moment that changes later is recorded as it was", () => {
  const time = moment(0);
  const context = written(["k", time]);
  time.add(1, "day");
  const times = captor<moment.Moment>();
  verify(context).write("k", times.capture());
  times.getValue().add(1, "day");
  verify(context).write("k", moment(0));
});

test("a value that is kept by reference is compared as it was, and is not handed out once changed", () => {
  const url = new URL("http://a/");
  const context = written(["k", url]);
  url.pathname = "/b";
  verify(context).write("k", new URL("http://a/"));
  verify(context).never().write("k", url);
  expect(misuseOf(() => emissions(context).values())).toMatch(/URL has changed since the call/);
});

test("a clone() that shares its state is found out", () => {
  class Cell {
    #n;
    constructor(n) {
      this.#n = n;
    }
    set(n) {
      this.#n = n;
    }
    clone() {
      return this;
    }
    equals(other) {
      return this.#n === other.#n;
    }
    toString() {
      return `cell ${this.#n}`;
    }
  }
  const cell = new Cell(1);
  const context = written(["k", cell]);
  verify(context).write("k", new Cell(1));
  cell.set(2);
  expect(misuseOf(() => verify(context).write("k", new Cell(2)))).toMatch(/Make Cell.clone\(\)/);
});

test("a driver does not change a key that it could not copy", () => {
  const keys = [new URL("http://a/1"), new URL("http://a/2")];
  new MapReduceDriver<any, any, any, any, any, any>(Mapper, count)
    .withKeyGroupingComparator(() => 0)
    .withAll(keys.map((key) => [key, 1]))
    .withOutput(any(), 2)
    .runTest();
  expect(keys.join()).toBe("http://a/1,http://a/2");
});
