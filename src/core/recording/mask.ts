import { isObject } from "../../support/options";
import { mix } from "../lookup/hash";
import { field, hasMatcher } from "../values/content";
import type { Hasher } from "../values/hash";
import { isMatcher } from "../values/matcher";
import { originalOf } from "../values/originals";
import { unwrap } from "../values/plain";

/** The parts of a value that a search compares exactly, and by which it can therefore be indexed. */
export type Mask = "whole" | "nothing" | FieldMask;

interface FieldMask {
  readonly fields: readonly (readonly [key: string, mask: Mask])[];
  /** How having() reads those fields. */
  readonly pick?: (actual: unknown) => unknown;
}

/** Leaves out each matcher. It looks for the fields beside one down to `depth` levels. */
export function maskOf(expected: unknown, depth: number): Mask {
  if (originalOf(expected)) return "nothing";
  if (!hasMatcher(expected)) return "whole";
  const source = isMatcher(expected) ? expected.fields : unwrap(expected);
  if (depth === 0 || !isObject(source)) return "nothing";
  const fields = Object.keys(source)
    .sort()
    .map((key) => [key, maskOf(field(source, key), depth - 1)] as const)
    .filter(([, mask]) => mask !== "nothing");
  return fields.length > 0
    ? { fields, pick: isMatcher(expected) ? expected.pick : undefined }
    : "nothing";
}

/** The same for all masks that cover the same parts. */
export function maskName(mask: Mask): string {
  if (typeof mask === "string") return mask;
  const fields = mask.fields.map(([key, inner]) => `${JSON.stringify(key)}:${maskName(inner)}`);
  return `${mask.pick ? "having" : ""}{${fields.join()}}`;
}

export function hashUnder(mask: Mask, snapshot: unknown, hasher: Hasher): number {
  if (typeof mask === "string") return mask === "whole" ? hasher.hash(snapshot) : 0;
  const source = isMatcher(snapshot)
    ? snapshot.fields
    : mask.pick
      ? mask.pick(snapshot)
      : hasher.open(snapshot);
  if (!isObject(source)) return 0;
  let hash = 0;
  for (const [key, inner] of mask.fields) {
    const part = Object.hasOwn(source, key) ? field(source, key) : undefined;
    hash = mix(hash, hashUnder(inner, part, hasher));
  }
  return hash;
}
