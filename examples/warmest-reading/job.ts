import type { Context, Text } from "mrmock/hadoop";
import { Reading, StationYear } from "./writables";

type Output = Context<StationYear, Reading>;

const MISSING = 9999;

/**
 * Writes the reading of a fixed-width NCDC weather record, unless it is missing or of bad quality.
 */
export function mapper(_offset: unknown, record: Text, context: Output): void {
  const line = record.toString();
  const tenths = Number(line.slice(87, 92));
  if (tenths === MISSING || !/[01459]/.test(line.charAt(92))) return;
  const key = new StationYear(line.slice(4, 10), Number(line.slice(15, 19)));
  context.write(key, new Reading(tenths, line.slice(19, 23)));
}

/**
 * Writes the warmest reading. Of several, it takes the earliest, since values come in no fixed
 * order.
 */
export function reducer(key: StationYear, readings: Iterable<Reading>, context: Output): void {
  // Hadoop reads every value into the same object, so the one to keep is copied.
  let best: Reading | undefined;
  for (const reading of readings) {
    const order =
      best && (reading.tenths.compareTo(best.tenths) || best.day.compareTo(reading.day));
    if (order === undefined || order > 0)
      best = new Reading(reading.tenths.get(), reading.day.get());
  }
  if (best) context.write(key, best);
}
