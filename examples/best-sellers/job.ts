import { join } from "node:path";
import { IntWritable, Text } from "mrmock/hadoop";
import type { Job } from "mrmock/streaming";
import { SalesMapper } from "./mapper";
import { TopReducer } from "./reducer";

export const job = {
  mapper: SalesMapper,
  reducer: TopReducer,
  mapOutputKey: Text,
  mapOutputValue: IntWritable,
  // Several reducers would each write a list of their own.
  numReduceTasks: 1,
  cacheFiles: [join(__dirname, "products.tsv")],
  configuration: { "sellers.top": 2 },
} satisfies Job;
