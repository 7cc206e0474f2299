import { Text } from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";
import { FriendCountBean } from "./friend-count-bean";
import { FriendCountMapper } from "./mapper";
import { FriendCountReducer } from "./reducer";

export const job = {
  mapper: FriendCountMapper,
  reducer: FriendCountReducer,
  mapOutputKey: Text,
  mapOutputValue: FriendCountBean,
} satisfies Job;

if (require.main === module) void runStreaming(job);
