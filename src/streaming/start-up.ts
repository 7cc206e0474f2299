import type { Configuration } from "../hadoop/configuration";
import { Text } from "../hadoop/io/text";
import { checkJobShape, type Job } from "../jobs/task/job";
import { DELIMITER } from "../jobs/task/records";
import type { Role } from "../jobs/task/stage";
import { show } from "../support/usage";
import { StreamingConfiguration } from "./environment";
import { abort } from "./stdio";

// What a stage checks before it reads anything.

const ROLES = new Map<string | undefined, Role>([
  ["map", "mapper"],
  ["combine", "combiner"],
  ["reduce", "reducer"],
]);

export const COMPARATOR = "mapreduce.job.output.key.comparator.class";

export function chooseRole(job: Job, hadoop: Configuration): Role {
  checkJobShape(job);
  for (const name of ["partitioner", "keyOrderComparator", "keyGroupingComparator"] as const) {
    if (!job[name]) continue;
    abort(
      `Hadoop Streaming cannot honour the job's ${name}: it partitions, sorts and groups in Java, by the key's bytes.`,
    );
  }
  for (const [name, needed] of Object.entries(NEEDED_SETTINGS)) {
    if (hadoop.get(name, needed) === needed) continue;
    abort(
      `The setting ${name} must stay at its default, ${show(needed)}: the stages' lines depend on it.`,
    );
  }
  const delimiter = new StreamingConfiguration(job.configuration).get(DELIMITER);
  if (delimiter && delimiter !== "\n") {
    abort(
      `Hadoop Streaming cannot keep ${DELIMITER}=${show(delimiter)}: it passes records as lines, so one with a line end in it would arrive as two.`,
    );
  }
  checkReducers(job, hadoop);
  checkComparator(job, hadoop);
  const stage = process.argv.at(2);
  const role = ROLES.get(stage);
  if (!role)
    abort(
      `${stage ? `Unknown stage ${show(stage)}` : "No stage was given"}. Usage: node job.js map | combine | reduce`,
    );
  if (role !== "mapper" && !job[role])
    abort(`The job has no ${role}, so it has no ${stage} stage.`);
  return role;
}

const NEEDED_SETTINGS = {
  "stream.num.map.output.key.fields": "1",
  "stream.map.input.field.separator": "\t",
  "stream.map.output.field.separator": "\t",
  "stream.reduce.input.field.separator": "\t",
};

function checkReducers({ numReduceTasks }: Job, hadoop: Configuration): void {
  if (numReduceTasks === undefined) return;
  const actual = hadoop.getInt("mapreduce.job.reduces", numReduceTasks);
  if (actual === numReduceTasks) return;
  abort(
    `The job has numReduceTasks: ${numReduceTasks}, but Hadoop runs it with ${actual}. Pass -numReduceTasks ${numReduceTasks} to Hadoop.`,
  );
}

/** Only a Text reaches Hadoop as it is. Any other key is encoded, and can be sorted only as a whole. */
function checkComparator(job: Job, hadoop: Configuration): void {
  const comparator = hadoop.get(COMPARATOR);
  if (comparator === null || job.mapOutputKey === Text || !job.reducer) return;
  const options = hadoop.get("mapreduce.partition.keycomparator.options", "");
  const sortsWhole = /^(\s*-k1(,1)?r?|\s*-r)*\s*$/.test(options);
  if (comparator.endsWith(".KeyFieldBasedComparator") && sortsWhole) return;
  abort(
    `Hadoop's key comparator ${comparator} ${options} would misread the encoded keys between the stages. ` +
      "Remove it: numbers sort as numbers already. To reverse the order, use KeyFieldBasedComparator with -r alone.",
  );
}
