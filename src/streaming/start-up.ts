import { Configuration } from "../hadoop/configuration";
import { type Job, reduceTasksOf } from "../jobs/task/job";
import { DELIMITER } from "../jobs/task/records";
import { show } from "../support/usage";
import type { ChosenStage } from "./command-line";
import { combinesFiles, StreamingConfiguration, UNKNOWN_PATH } from "./environment";
import { abort } from "./stdio";

// What a stage checks before it reads anything.

/** Refuses the settings under which Hadoop would give other lines than a driver. */
export function checkSettings(stage: ChosenStage, hadoop: Configuration): void {
  const { job, role, hasNext } = stage;
  checkDefaults(hadoop, LINE_SETTINGS);
  if (job.combiner) checkDefaults(hadoop, REDUCER_LINE_SETTINGS);
  if (hasNext) checkDefaults(hadoop, { ...REDUCER_LINE_SETTINGS, [OUTPUT_SEPARATOR]: "\t" });
  checkDelimiter(job);
  checkNoJavaClasses(hadoop);
  checkReducers(job, hadoop);
  if (role === "mapper") checkReducerGiven(job, hadoop);
  if (hasNext) checkReducerRuns(job, hadoop);
  if (job.mappers && combinesFiles(hadoop)) {
    abort(`The job picks one of its mappers by the input's path, but ${UNKNOWN_PATH}`);
  }
}

const LINE_SETTINGS = {
  "stream.num.map.output.key.fields": "1",
  "stream.map.input.field.separator": "\t",
  "stream.map.output.field.separator": "\t",
  "stream.reduce.input.field.separator": "\t",
};

/** Hadoop reads a combiner's lines as it reads a reducer's. */
const REDUCER_LINE_SETTINGS = {
  "stream.num.reduce.output.key.fields": "1",
  "stream.reduce.output.field.separator": "\t",
};

const OUTPUT_SEPARATOR = "mapreduce.output.textoutputformat.separator";

function checkDefaults(hadoop: Configuration, defaults: Record<string, string>): void {
  for (const [name, needed] of Object.entries(defaults)) {
    if (hadoop.get(name, needed) === needed) continue;
    abort(
      `The setting ${name} must stay at its default, ${show(needed)}: the lines between the stages depend on it.`,
    );
  }
}

function checkDelimiter(job: Job): void {
  const delimiter = new StreamingConfiguration(new Configuration(job.configuration)).get(DELIMITER);
  if (!delimiter || delimiter === "\n") return;
  abort(
    `Hadoop Streaming cannot keep ${DELIMITER}=${show(delimiter)}: it passes records as lines, so one with a line end in it would arrive as two.`,
  );
}

/**
 * The settings that name a class on Hadoop's side, each with the job's field that does its work.
 */
const JAVA_CLASSES: Record<string, keyof Job> = {
  "mapred.partitioner.class": "partitioner",
  "mapreduce.job.partitioner.class": "partitioner",
  "mapreduce.job.output.key.comparator.class": "keyOrderComparator",
  "mapreduce.job.output.group.comparator.class": "keyGroupingComparator",
  "mapreduce.job.combiner.group.comparator.class": "keyGroupingComparator",
};

function checkNoJavaClasses(hadoop: Configuration): void {
  for (const [name, field] of Object.entries(JAVA_CLASSES)) {
    const javaClass = hadoop.get(name);
    if (javaClass === null) continue;
    abort(
      `Hadoop was given ${name}=${javaClass}, which no test has run and which would misread the lines between the stages. ` +
        `Remove it, and give the job a ${field}.`,
    );
  }
}

const REDUCERS = "mapreduce.job.reduces";

/** A job without a reducer is map-only, whatever its numReduceTasks. */
function checkReducers({ reducer, numReduceTasks }: Job, hadoop: Configuration): void {
  if (!reducer || numReduceTasks === undefined) return;
  const actual = hadoop.getInt(REDUCERS, numReduceTasks);
  if (actual === numReduceTasks) return;
  abort(
    `The job has numReduceTasks: ${numReduceTasks}, but Hadoop runs it with ${actual}. Pass -numReduceTasks ${numReduceTasks} to Hadoop.`,
  );
}

/**
 * Without -reducer, Hadoop copies the lines between the stages to the output. Only Hadoop sets
 * these two.
 */
function checkReducerGiven(job: Job, hadoop: Configuration): void {
  if (reducersOf(job, hadoop) === 0) return;
  if (hadoop.getRaw("stream.map.streamprocessor") === null) return;
  if (hadoop.getRaw("stream.reduce.streamprocessor") !== null) return;
  abort(
    "The job has a reducer, but Hadoop was not told to run it, and would write the lines between the stages as the output. Pass -reducer with the reduce stage.",
  );
}

/** The next job would take the map's pairs for the reducer's. */
function checkReducerRuns(job: Job, hadoop: Configuration): void {
  if (reduceTasksOf(job) === 0 || reducersOf(job, hadoop) > 0) return;
  abort("The next job reads what this job's reducer writes, but Hadoop runs it with 0 reducers.");
}

/** Without Hadoop's setting this is a pipe, which is one reducer. */
export function reducersOf({ reducer, numReduceTasks }: Job, hadoop: Configuration): number {
  return !reducer || numReduceTasks === 0 ? 0 : hadoop.getInt(REDUCERS, 1);
}
