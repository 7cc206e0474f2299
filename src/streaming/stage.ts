import { secondPassNote } from "../core/mocks/reused";
import type { Snapshot } from "../core/values/tree";
import type { Configuration } from "../hadoop/configuration";
import { INPUT_FILE } from "../hadoop/task-id";
import { reduceInput } from "../jobs/task/inputs";
import type { Job } from "../jobs/task/job";
import { mapperFor } from "../jobs/task/mappers";
import {
  type Input,
  type OpenInput,
  runTask,
  withTwoArguments,
  type Write,
} from "../jobs/task/lifecycle";
import { checkOutputClasses, outputClassesOf } from "../jobs/task/output-classes";
import { DELIMITER } from "../jobs/task/records";
import { Rejections, TaskLife } from "../jobs/task/rejections";
import { Shuffle } from "../jobs/task/shuffle";
import type { Steps } from "../jobs/task/steps";
import { checkIsRaw, pairsFor, toNextJob } from "./between-jobs";
import { chooseStage, type ChosenStage } from "./command-line";
import { contextFor } from "./context";
import { configurationOfTask, StreamingConfiguration } from "./environment";
import { toOutput } from "./final-output";
import { linesIn } from "./map-input";
import type { Reporting } from "./reporting";
import { ShuffleInput } from "./shuffle-input";
import { toShuffle } from "./shuffle-output";
import { checkSettings, reducersOf } from "./start-up";
import { fail, log } from "./stdio";

/** The task that this process runs. */
interface Task extends ChosenStage {
  /** What Hadoop itself was told. The job's own configuration has no effect on Hadoop. */
  readonly hadoop: Configuration;
  /** What the job's code reads. */
  readonly configuration: Configuration;
  readonly shuffle: Shuffle;
  readonly reporting: Reporting;
}

/** Runs the stage that the command line names, from stdin to stdout. */
export function* runStage(jobs: Job | readonly Job[], reporting: Reporting): Steps {
  const stage = chooseStage(jobs);
  const { job, role } = stage;
  const hadoop = new StreamingConfiguration();
  checkSettings(stage, hadoop);
  const configuration = configurationOfTask(stage, hadoop);
  const shuffle = new Shuffle(job, reducersOf(job, hadoop));
  const task = { ...stage, hadoop, configuration, shuffle, reporting };
  yield* role === "mapper" ? runMapper(task) : runReducer(task, role);
}

function runMapper(task: Task): Steps {
  const { job, number, previous, hadoop, configuration, shuffle } = task;
  const mapper = mapperFor(job, hadoop.getRaw(INPUT_FILE) ?? undefined);
  const keepsCr = configuration.get(DELIMITER) === "\n";
  const checkFirst = number === 0 ? checkIsRaw : undefined;
  const input: OpenInput = () =>
    previous ? pairsFor(job, number!, previous) : linesIn(hadoop, keepsCr, checkFirst);
  const output = shuffle.partitions === 0 ? outputOfJob(task) : toShuffle(task, shuffle);
  return runCode(task, mapper, input, output);
}

function* runReducer(task: Task, role: "combiner" | "reducer"): Steps {
  const { job, shuffle } = task;
  const input = new ShuffleInput({ ...task, role });
  // Neither Hadoop nor a driver starts a combiner that has no records.
  if (input.isEmpty && role === "combiner") return;
  if (input.isEmpty) {
    log(
      "mrmock: The reducer got no records. Hadoop discards the output and the counters of such a stage.\n",
    );
  }

  let hasWarned = false;
  const warn = (key: Snapshot): void => {
    if (!hasWarned) log(`${secondPassNote(key)}\n`);
    hasWarned = true;
  };
  const open: OpenInput = (stage) => reduceInput(input.groups(), !stage.isOldApi, warn);
  const output = role === "reducer" ? outputOfJob(task) : toShuffle(task, shuffle, input.token);
  yield* runCode(task, job[role], open, output);
}

/** The write() of a job's last stage. */
function outputOfJob({ job, number = 0, hasNext, shuffle }: Task): Write {
  const classes = outputClassesOf(job, shuffle.partitions, hasNext);
  const write = hasNext ? toNextJob(job, number) : toOutput;
  return (key, value) => {
    checkOutputClasses(classes, key, value);
    write(key, value);
  };
}

function* runCode(task: Task, subject: unknown, input: OpenInput, output: Write): Steps {
  const { job, role, configuration, shuffle, reporting } = task;
  const rejections = new Rejections(fail);
  const life = new TaskLife(rejections);
  const outputAlive: Write = (key, value) => {
    reporting.keepAlive();
    output(key, value);
  };
  const write = life.untilEnd("write", rejections.watch(withTwoArguments(outputAlive)));
  const context = contextFor(configuration, reporting, write, shuffle.partitions, job.cacheFiles);
  yield* runTask(role, subject, context, (stage) => keepingAlive(input(stage), reporting));
  life.end();
  rejections.checkNoneCaught(`The ${role}`);
  rejections.pass();
}

function keepingAlive(input: Input, reporting: Reporting): Input {
  const advance = input.advance.bind(input);
  input.advance = () => {
    reporting.keepAlive();
    return advance();
  };
  return input;
}
