import { types } from "node:util";
import { isPlainObject } from "../core/values/kinds/classify";
import { pairsIn } from "../core/values/pairs";
import { failTheTest } from "../core/verification/pending";
import { isThenable } from "../support/is";
import { messageOf, show, UsageError } from "../support/usage";
import { toText } from "./json";

/** How NetSuite hands out a list. The callback returns true to go on, and false to stop. */
export interface IteratorContainer<Item extends unknown[]> {
  /** Starts at the first item. */
  iterator(): {
    /** Calls the callback for each item, until it returns false. */
    each(callback: (...item: Item) => boolean): void;
  };
}

/** A failed try: its key, its error as JSON, and the number of the try. */
export type ErrorItem = [key: string, error: string, executionNo: number];

/**
 * `onMisuse` hears of a bad callback, since most scripts catch all errors. Outside a run it fails
 * the test.
 */
export function containerOf<Item extends unknown[]>(
  items: readonly Item[],
  onMisuse: (error: Error) => void = failTheTest,
): IteratorContainer<Item> {
  const each = (callback: (...item: Item) => boolean): void => {
    for (const item of items) {
      const goesOn: unknown = callback(...item);
      if (goesOn === false) return;
      if (goesOn === true) continue;
      const error = new UsageError(
        `The callback of each() returned ${isThenable(goesOn) ? "a promise" : show(goesOn)}, so on NetSuite the script would see one item only. ` +
          "Return true to go on, or false to stop.",
      );
      onMisuse(error);
      throw error;
    }
  };
  return { iterator: () => ({ each }) };
}

/** An error, a message, or an error's JSON, as the JSON that a script is given. */
export function errorText(error: unknown): string {
  try {
    if (typeof error !== "string") return JSON.stringify(fieldsOfError(error));
    if (isPlainObject(JSON.parse(error))) return error;
  } catch {
    // It is a plain message, or has a field that JSON cannot hold.
  }
  return JSON.stringify(nameAndMessage(error));
}

function nameAndMessage(error: unknown): object {
  const { name } = Object(error) as { name?: unknown };
  return { name: typeof name === "string" ? name : "Error", message: messageOf(error) };
}

/** JSON alone would drop an Error's cause and stack. */
function fieldsOfError(error: unknown): object {
  const { cause, stack } = Object(error) as Error;
  const own = { ...nameAndMessage(error), ...(error as object) };
  if (cause === undefined) return own;
  return { ...own, cause: types.isNativeError(cause) ? fieldsOfError(cause) : cause, stack };
}

/** Reads a test's `[key, error]` pairs. The errors of one key are its tries, in order. */
export function errorItems(pairs: Iterable<unknown>, usage: string): ErrorItem[] {
  const tries = new Map<string, number>();
  return pairsIn(pairs, usage, ([given, error]) => {
    const key = toText(given, "The key of an error");
    tries.set(key, (tries.get(key) ?? 0) + 1);
    return [key, errorText(error), tries.get(key)!];
  });
}
