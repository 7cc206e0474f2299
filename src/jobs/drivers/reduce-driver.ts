import type { IsAsync } from "../../core/mocks/stage-types";
import { pairsIn } from "../../core/values/pairs";
import { Snapshotter } from "../../core/values/snapshotter";
import type { ReducerLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { isObject } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import type { Group } from "../task/groups";
import type { Job } from "../task/job";
import { JobRun } from "../task/job-run";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { asPair, Driver, type PairArgs, required } from "./driver";

const USAGE = "withInput(key, [value, value])";

/**
 * Runs a reducer alone, on keys in the order in which they are given.
 * @example
 * new ReduceDriver(IntSumReducer)
 *   .withInput(new Text("a"), [one, one])
 *   .withOutput("a", 2)
 *   .runTest();
 */
export class ReduceDriver<KI, VI, KO, VO, R = unknown> extends Driver<KO, VO, IsAsync<R>> {
  private reducer: Job["reducer"];
  private readonly groups: Group[] = [];
  private wasGivenInput = false;

  constructor(reducer?: ReducerLike<KI, VI, KO, VO> & R, ...extra: []) {
    super(...extra);
    if (reducer !== undefined) this.withReducer(reducer);
  }

  /** Sets the reducer: a class, an instance or a function. */
  withReducer<KI2, VI2, KO2, VO2, R2>(
    reducer: ReducerLike<KI2, VI2, KO2, VO2> & R2,
    ...extra: []
  ): ReduceDriver<KI2, VI2, KO2, VO2, R2> {
    checkNoExtra("withReducer()", extra);
    this.reducer = checkStage(reducer, "reducer");
    return this as never;
  }

  /** Adds one key with its values, for one call of reduce. */
  withInput(...args: PairArgs<KI, Iterable<VI>>): this {
    return this.withAll([asPair(args) as [KI, VI[]]]);
  }

  /** Adds several keys, each with its values. */
  withAll(inputs: Iterable<readonly [key: KI, values: Iterable<VI>]>): this {
    this.wasGivenInput = true;
    for (const group of pairsIn(inputs, USAGE, toGroup)) this.groups.push(group);
    return this;
  }

  /** @internal */
  protected steps(): Steps {
    const reducer = required(this.reducer, "reducer", "withReducer()");
    if (this.wasGivenInput && this.groups.length === 0) this.checkMayRunOnNothing();
    else required(this.groups[0], "input", "withInput()");
    const { numReduceTasks = 1 } = this;
    return new JobRun(this.cluster, { reducer, numReduceTasks }).runReduce(this.groups, 0);
  }
}

function toGroup([given, values]: readonly unknown[]): Group {
  if (!isObject(values) || !(Symbol.iterator in values)) {
    throw new UsageError(
      `A reducer's input is a list of values, not ${show(values)}. Usage: ${USAGE}`,
    );
  }
  const snapshotter = new Snapshotter();
  const key = snapshotter.argument(given, "withInput", "key");
  const records = Array.from(values as Iterable<unknown>, (value) => ({
    key,
    value: snapshotter.argument(value, "withInput", "value"),
  }));
  return { key, records: records.values() };
}
