import type { Journal } from "../../core/recording/journal";
import type { KeyValue } from "../../core/values/pairs";
import { outputsOf } from "../drivers/expectations";
import type { Way } from "./variations";

/** What each map task wrote for each reducer, sorted. */
export type MapOutput = KeyValue[][];

interface Kept {
  readonly mapOutput: MapOutput;
  readonly hasSideOutputs: boolean;
  readonly asksForReducers: boolean;
}

/**
 * The map output of one input, for each way to cut it. Most runs change only what comes after the
 * map.
 */
export class MapOutputCache {
  private readonly byCuts = new Map<string, Kept>();

  /**
   * It keeps the first output for these cuts, unless the mappers may have seen more that differs
   * from the plain run.
   */
  keep(way: Way, mapOutput: MapOutput, journal: Journal): void {
    if (way.needsMappers || way.numReduceTasks !== undefined || this.kept(way)) return;
    this.byCuts.set(nameOfCuts(way), {
      mapOutput,
      hasSideOutputs: outputsOf(journal).length > 1,
      asksForReducers: journal.log("getNumReduceTasks").length > 0,
    });
  }

  /** What the mappers wrote when the input was cut in this way. */
  kept(way: Way): MapOutput | undefined {
    return this.byCuts.get(nameOfCuts(way))?.mapOutput;
  }

  /**
   * The same, if it can take their place: they would do just the same again, and leave no other
   * trace.
   */
  replay(way: Way): MapOutput | undefined {
    const kept = this.byCuts.get(nameOfCuts(way));
    if (!kept || way.needsMappers) return undefined;
    if (kept.hasSideOutputs) return undefined;
    if (kept.asksForReducers && way.numReduceTasks !== undefined) return undefined;
    // Only a combiner on the map's side can tell which of thousands of tasks wrote a record.
    return way.spill ? kept.mapOutput : [kept.mapOutput.flat()];
  }
}

function nameOfCuts({ cuts = [] }: Way): string {
  return cuts.join();
}

export function countRecords(mapOutput: MapOutput): number {
  return mapOutput.reduce((sum, { length }) => sum + length, 0);
}
