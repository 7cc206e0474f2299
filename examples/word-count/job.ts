import { IntWritable, Text } from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";
import { TokenizerMapper } from "./mapper";
import { IntSumReducer } from "./reducer";

export const job: Job = {
  mapper: TokenizerMapper,
  combiner: IntSumReducer,
  reducer: IntSumReducer,
  mapOutputKey: Text,
  mapOutputValue: IntWritable,
};

if (require.main === module) void runStreaming(job);
