import { print } from "../core/values/print";
import { snapshotOf } from "../core/values/snapshotter";
import { isNode, type Snapshot } from "../core/values/tree";
import type { Job } from "../jobs/task/job";
import type { Write } from "../jobs/task/lifecycle";
import { OutputType } from "../jobs/task/map-output-types";
import type { Role } from "../jobs/task/stage";
import { writeLine } from "./stdio";
import type { Codec } from "./wire";

/** Writes for the next stage. */
export function toShuffle(job: Job, role: Role, keys: Codec, values: Codec): Write {
  const keyType = new OutputType("key", job.mapOutputKey);
  const valueType = new OutputType("value", job.mapOutputValue);
  return (key, value) => {
    const taken = snapshotOf(key);
    keyType.check(taken, role);
    valueType.check(snapshotOf(value), role);
    const line = `${keys.encode(key)}\t${values.encode(value)}`;
    if (job.anyKeyOrder || keepsItsOrder(taken)) return writeLine(line);
    throw new TypeError(
      `Hadoop sorts lines as bytes, which keeps the order of texts and numbers only, and not of the key ${print(taken)}. ` +
        "Write a text or a number; or, if the reducer does not depend on the order of its keys, set anyKeyOrder: true in the job.",
    );
  };
}

/** A subclass may have its own compareTo(). NullWritable is one key, and so has no order to lose. */
function keepsItsOrder(key: Snapshot): boolean {
  if (!isNode(key)) return typeof key === "string" || typeof key === "number";
  return key.type.kind === "scalar" ? key.type.holds !== "boolean" : key.type.id === "NullWritable";
}
