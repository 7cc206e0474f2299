import type { Expected } from "../../core/matchers/expected";
import { pairsOf } from "../../core/mocks/emissions";
import type { OutputOf } from "../../core/mocks/stage-types";
import type { MockContext } from "../../core/mocks/types";
import { type CounterTotal, expectedCounter } from "../../core/verification/counters";
import { mustBeAwaited } from "../../core/verification/must-be-awaited";
import { outputLog } from "../../core/verification/output-log";
import { VerificationError } from "../../core/verification/verification-error";
import { type ExpectedPair, expectedPairs } from "../../core/verification/writes";
import { Configuration, type Settings } from "../../hadoop/configuration";
import type { Pair } from "../../hadoop/context";
import type { Counters } from "../../hadoop/counters";
import { checkString } from "../../hadoop/io/checks";
import { checkNoExtra } from "../../support/arguments";
import { isThenable } from "../../support/is";
import { captureSite, type Site, startAtUser } from "../../support/stack";
import { show, UsageError } from "../../support/usage";
import { checkNumReduceTasks, type Job, type JobSettings, type MapperOf } from "../task/job";
import { perform, type Steps } from "../task/steps";
import { Cluster } from "./cluster";
import { Expectations } from "./expectations";

/** What a driver's run returns: a T, or for an async job a promise of one. */
export type RunResult<T, Async> = true extends Async ? Promise<T> : T;

/** The `[key, value]` types of a job's final output. */
export type ResultOf<J extends Job> = OutputOf<J extends { reducer: infer R } ? R : MapperOf<J>>;

/** A key and a value, or the two as a pair. */
export type PairArgs<K, V> = [key: K, value: V] | [pair: readonly [key: K, value: V]];

export function asPair(args: readonly unknown[]): unknown {
  return args.length === 1 ? args[0] : args;
}

/** What all drivers share: the settings, the expectations and the run. */
export abstract class Driver<KO, VO, Async> {
  /** @internal */
  protected readonly cluster = new Cluster();
  /** @internal */
  protected numReduceTasks: number | undefined;
  private readonly expected = new Expectations(this.cluster.journal);
  private hasRun = false;

  constructor(...extra: []) {
    checkNoExtra(new.target.name, extra, "Use its with...() methods.");
  }

  /** @internal */
  protected abstract steps(): Steps;

  /** Adds these settings to the driver's. */
  withConfiguration(settings: Settings, ...extra: []): this {
    checkNoExtra("withConfiguration()", extra, "Pass the settings as one object.");
    for (const [name, value] of new Configuration(settings)) {
      this.getConfiguration().set(name, value);
    }
    return this;
  }

  /** Adds a path to those that getCacheFiles() returns. */
  withCacheFile(path: string, ...extra: []): this {
    checkNoExtra("withCacheFile()", extra);
    this.cluster.cacheFiles.push(checkString(path, "withCacheFile()"));
    return this;
  }

  /** Sets the number of reducers. With 0, the job is map-only. */
  withNumReduceTasks(count: number): this {
    this.numReduceTasks = checkNumReduceTasks(count);
    return this;
  }

  /**
   * Changes the limit of 5,000,000 calls, which holds for the context and for each task's output.
   */
  withMaxCalls(maxCalls: number): this {
    this.cluster.journal.options.limits.set("maxCalls", maxCalls);
    return this;
  }

  /** Changes the limit on the memory that the context, and what waits in a shuffle, may take. */
  withMaxBytes(maxBytes: number): this {
    this.cluster.journal.options.limits.set("maxBytes", maxBytes);
    return this;
  }

  /**
   * Expects the next pair of the output, for runTest(). Each side may be a plain value or a
   * matcher.
   */
  withOutput(...args: PairArgs<Expected<KO>, Expected<VO>>): this {
    this.expected.add(expectedPairs([asPair(args)], "withOutput(key, value)"));
    return this;
  }

  /** Expects these pairs next, as withOutput() does each. */
  withAllOutput(pairs: Iterable<ExpectedPair<KO, VO>>): this {
    this.expected.add(expectedPairs(pairs, "withAllOutput([[key, value], [key, value]])"));
    return this;
  }

  /** Expects a pair on a named output of MultipleOutputs. */
  withMultiOutput(name: string, ...args: PairArgs<unknown, unknown>): this {
    const usage = "withMultiOutput(name, key, value)";
    this.expected.add(expectedPairs([asPair(args)], usage), ["named", checkString(name, usage)]);
    return this;
  }

  /** Expects a pair that MultipleOutputs writes to a path. */
  withPathOutput(key: Expected<KO>, value: Expected<VO>, basePath: string, ...extra: []): this {
    checkNoExtra("withPathOutput()", extra);
    const usage = "withPathOutput(key, value, basePath)";
    this.expected.add(expectedPairs([[key, value]], usage), ["path", checkString(basePath, usage)]);
    return this;
  }

  /** Expects a counter's total, for runTest(). */
  withCounter(...args: CounterTotal): this {
    this.expected.addCounter(expectedCounter(args, "withCounter(group, name, total)"));
    return this;
  }

  /** Makes runTest() fail on a counter that is not 0 and that no withCounter() lists. */
  withStrictCounterChecking(...extra: []): this {
    checkNoExtra("withStrictCounterChecking()", extra);
    this.expected.beStrictAboutCounters();
    return this;
  }

  /** Runs the job and returns its output, partition after partition. It checks no expectation. */
  run(...extra: []): RunResult<Pair<KO, VO>[], Async> {
    checkNoExtra("run()", extra, "To check the output, in any order or not, call runTest().");
    const site = captureSite(this.run, 10);
    return this.execute("run()", site, () => pairsOf<KO, VO>(outputLog(this.cluster.journal)));
  }

  /** Runs the job and checks its outputs and counters against what was expected. */
  runTest(orderMatters = true, ...extra: []): RunResult<void, Async> {
    this.expected.release();
    checkNoExtra("runTest()", extra);
    if (typeof orderMatters !== "boolean") {
      throw new UsageError(`runTest() takes true or false, not ${show(orderMatters)}.`);
    }
    const site = captureSite(this.runTest, 10);
    return this.execute("runTest()", site, () => this.expected.check(orderMatters));
  }

  /** The mock that has the final output, the counters and the other calls of every task. */
  getContext(): MockContext<KO, VO> {
    return this.cluster.journal.mock as MockContext<KO, VO>;
  }

  /** After the run, the counters with the totals of all tasks. */
  getCounters(): Counters {
    return this.getContext().getCounters();
  }

  /** The job's settings. Each task gets a copy. */
  getConfiguration(): Configuration {
    return this.cluster.configuration;
  }

  /** @internal */
  protected withSettingsOf({ configuration = {}, cacheFiles = [] }: JobSettings): this {
    for (const path of cacheFiles) this.withCacheFile(path);
    return this.withConfiguration(configuration);
  }

  /**
   * @internal For a driver whose only input is an empty withAll(), which may be a mistake in a
   * fixture.
   */
  protected checkMayRunOnNothing(): void {
    if (this.expected.hasAny) return;
    throw new UsageError(
      "The driver has no input: withAll() was given an empty list. To run only setup and cleanup, expect an output or a counter.",
    );
  }

  private execute<T>(call: string, site: Site, conclude: () => T): RunResult<T, Async> {
    let endWork = (): void => {};
    const result = perform(this.runAndConclude(site, conclude, () => endWork()));
    if (!isThenable(result)) return result as RunResult<T, Async>;
    endWork = this.cluster.journal.startWork({ name: call });
    return mustBeAwaited(result, `The driver's ${call}`, site) as RunResult<T, Async>;
  }

  private *runAndConclude<T>(site: Site, conclude: () => T, onEnd: () => void): Steps<T> {
    try {
      if (this.hasRun) throw new UsageError("This driver has already run. Make a new one.");
      const steps = this.steps();
      this.hasRun = true;
      yield* this.cluster.runToEnd(steps);
    } catch (error) {
      this.expected.release();
      throw error;
    } finally {
      onEnd();
    }
    try {
      return conclude();
    } catch (error) {
      // After an await, the test's line is no longer on the stack.
      if (error instanceof VerificationError) startAtUser(error, site);
      throw error;
    }
  }
}

export function required<T>(value: T | undefined, what: string, remedy: string): T {
  if (value !== undefined) return value;
  throw new UsageError(`The driver has no ${what}. Call ${remedy} first.`);
}
