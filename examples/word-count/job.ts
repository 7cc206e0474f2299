import { IntWritable, Text } from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";
import { TokenizerMapper } from "./mapper";
import { IntSumReducer } from "./reducer";

export const job = {
  mapper: TokenizerMapper,
  combiner: IntSumReducer,
  reducer: IntSumReducer,
  mapOutputKey: Text,
  mapOutputValue: IntWritable,
} satisfies Job;

if (require.main === module) void runStreaming(job);
