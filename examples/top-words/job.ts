import { type Context, IntWritable, NullWritable, Text } from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";
import { job as wordCount } from "../word-count/job";

type Rank = [negatedCount: number, word: string];

/** Word count, whose pairs go on to the next job with their classes. */
const count = { ...wordCount, outputKey: Text, outputValue: IntWritable } satisfies Job;

/** The shuffle sorts the keys: the largest count first, and equal counts by their word. */
function byRank(word: Text, times: IntWritable, context: Context<Rank, NullWritable>): void {
  context.write([-times.get(), word.toString()], NullWritable.get());
}

class FirstThree {
  private written = 0;

  reduce([negated, word]: Rank, _nothing: unknown, context: Context<string, number>): void {
    if (this.written++ < 3) context.write(word, -negated);
  }
}

const top = {
  mapper: byRank,
  reducer: FirstThree,
  mapOutputValue: NullWritable,
  numReduceTasks: 1,
} satisfies Job;

export const jobs = [count, top] as const;

if (require.main === module) void runStreaming(jobs);
