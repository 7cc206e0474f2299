import { classNameOf, classOf } from "../../core/values/kinds/classify";
import { idOfPrototype } from "../../core/values/kinds/reflect";
import type { WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/is";
import { show } from "../../support/usage";
import type { ShuffleSettings } from "./shuffle";

/**
 * The classes of what a job finally writes. Streaming needs them for a job that another follows.
 */
export interface OutputClasses {
  /** The class of the output's keys, if they are Writables. A key may still be `null`. */
  outputKey?: WritableClass;
  /** The class of the output's values, if they are Writables. A value may still be `null`. */
  outputValue?: WritableClass;
}

type Declaring = OutputClasses & ShuffleSettings & { reducer?: unknown };

/**
 * Those that hold in a run with so many reducers. `hasNext` says that another job reads the output.
 */
export function outputClassesOf(job: Declaring, reducers: number, hasNext: boolean): OutputClasses {
  if (reducers > 0) return { outputKey: job.outputKey, outputValue: job.outputValue };
  // What a job declares for its reducer says nothing about a run without that reducer.
  const own: Declaring = job.reducer ? {} : job;
  // Hadoop checks no class in a map-only job, so the map's classes count only where they must spell
  // the output.
  const ofMap: Declaring = hasNext ? job : {};
  return {
    outputKey: own.outputKey ?? ofMap.mapOutputKey,
    outputValue: own.outputValue ?? ofMap.mapOutputValue,
  };
}

/** Throws for a pair of other classes than the job declares. */
export function checkOutputClasses(classes: OutputClasses, key: unknown, value: unknown): void {
  if (classes.outputKey) checkClass("key", key, classes.outputKey);
  if (classes.outputValue) checkClass("value", value, classes.outputValue);
}

function checkClass(side: "key" | "value", written: unknown, declared: WritableClass): void {
  // write() itself rejects undefined.
  if (written === null || written === undefined) return;
  const id = idOfPrototype(declared.prototype as object);
  if (isObject(written) && classOf(written).id === id) return;
  throw new TypeError(
    `Type mismatch in ${side} of the job's output: expected ${declared.name}, which the job declares, ` +
      `but received ${classNameOf(written)}: ${show(written)}.`,
  );
}
