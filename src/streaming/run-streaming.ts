import { Console } from "node:console";
import { Writable } from "node:stream";
import { inspect } from "node:util";
import { secondPassNote } from "../core/mocks/reused";
import type { Snapshot } from "../core/values/tree";
import type { Configuration } from "../hadoop/configuration";
import type { Context } from "../hadoop/context";
import { reduceInput } from "../jobs/task/inputs";
import { type Job, mapperFor, reduceTasksOf } from "../jobs/task/job";
import { caughtBy, lateCall, runTask, watchedWrite } from "../jobs/task/lifecycle";
import type { Input, Write } from "../jobs/task/lifecycle";
import { DELIMITER } from "../jobs/task/records";
import type { Stage } from "../jobs/task/stage";
import { perform, type Steps } from "../jobs/task/steps";
import { localPathOf, StreamingConfiguration } from "./environment";
import { linesIn } from "./map-input";
import { Reporting } from "./reporting";
import { groupsIn } from "./shuffle-input";
import { chooseRole } from "./start-up";
import { abort, flush, hasReadAnything, log } from "./stdio";
import { codecFor } from "./wire";
import { toOutput } from "./final-output";
import { toShuffle } from "./shuffle-output";

/**
 * Makes this process one stage of a Hadoop Streaming job: `node job.js map | combine | reduce`.
 * On any failure it writes the cause to stderr and exits with code 1.
 * @example if (require.main === module) void runStreaming(job);
 */
export async function runStreaming<K, V>(job: Job<K, V>): Promise<void> {
  const reporting = new Reporting();
  let isDone = false;
  process.once("exit", (code) => {
    reporting.sendCounters();
    if (isDone) return;
    if (code === 0)
      log(
        "mrmock: The task ended early: the job called process.exit(), or waits for a promise that never settles.\n",
      );
    process.exitCode = code || 1;
    flush();
  });
  guardOutput();
  try {
    await perform(runStage(job, reporting));
  } catch (error) {
    fail(error);
  }
  flush();
  isDone = true;
  // The wait lets a late write fail the stage, and does not keep the process alive by itself.
  setTimeout(() => {
    log(
      "mrmock: The work is done, so the stage ends, though the job has left a timer or a connection open.\n",
    );
    process.exit();
  }, GRACE_MS).unref();
}

const GRACE_MS = 1000;

function fail(error: unknown): never {
  abort(inspect(error));
}

/** stdout is for records, and a line on stderr may pass for a report. */
function guardOutput(): void {
  const toLog = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      log(chunk.toString());
      done();
    },
  });
  Object.assign(console, new Console(toLog));
  process.on("uncaughtException", fail);
}

function* runStage(job: Job, reporting: Reporting): Steps {
  // What Hadoop itself was told. The job's own configuration has no effect on Hadoop.
  const hadoop = new StreamingConfiguration(undefined);
  const role = chooseRole(job, hadoop);
  const [keys, values] = [codecFor("key", job.mapOutputKey), codecFor("value", job.mapOutputValue)];
  const reducers = hadoop.getInt("mapreduce.job.reduces", job.numReduceTasks ?? reduceTasksOf(job));
  const isLast = role === "reducer" || (role === "mapper" && (reducers === 0 || !job.reducer));
  const emit = isLast ? toOutput : toShuffle(job, role, keys, values);
  let hasEnded = false;
  let rejection: unknown;
  const watched = watchedWrite(emit, (error) => (rejection ??= error));
  const write: Write = (...args) => (hasEnded ? fail(lateCall("write")) : watched(...args));

  let hasWarned = false;
  const warn = (key: Snapshot): void => {
    if (!hasWarned) log(`${secondPassNote(key)}\n`);
    hasWarned = true;
  };
  const configuration = new StreamingConfiguration(job.configuration);
  const input = (stage: Stage): Input =>
    role === "mapper"
      ? linesIn(hadoop, configuration.get(DELIMITER) === "\n")
      : reduceInput(groupsIn(keys, values, hadoop), !stage.isOldApi, warn);
  const context = contextFor(configuration, reporting, write, reducers, job.cacheFiles);
  const path = hadoop.getRaw("mapreduce.map.input.file") ?? undefined;
  yield* runTask(role, role === "mapper" ? mapperFor(job, path) : job[role], context, input);
  hasEnded = true;
  if (rejection) throw caughtBy(role, rejection);
  if (role === "reducer" && !hasReadAnything())
    log(
      "mrmock: The reducer got no records. Hadoop discards the output and the counters of such a stage.\n",
    );
}

function contextFor(
  configuration: Configuration,
  reporting: Reporting,
  write: Write,
  reducers: number,
  cacheFiles: readonly string[] = [],
): Context {
  return {
    write,
    getCounter: (...id) => reporting.counter(id),
    setStatus: (status) => reporting.setStatus(status),
    getStatus: () => reporting.status,
    progress: () => reporting.progress(),
    getConfiguration: () => configuration,
    getCacheFiles: () =>
      configuration.getStrings("mapreduce.job.cache.files")?.map(localPathOf) ?? [...cacheFiles],
    getTaskAttemptID: () => configuration.get("mapreduce.task.attempt.id", ""),
    getNumReduceTasks: () => reducers,
    getInputSplit() {
      const path = configuration.getRaw("mapreduce.map.input.file");
      if (path !== null) return { getPath: () => path };
      throw new Error(
        "There is no input split: the variable mapreduce_map_input_file is not set. Hadoop sets it for mappers; in a pipe, set it yourself.",
      );
    },
  };
}
