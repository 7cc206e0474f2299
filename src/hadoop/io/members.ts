import { Buffer } from "node:buffer";
import { hashBytes } from "./bytes-writable";
import { serialize } from "./data-output";
import type { Writable } from "./writable";

/** A user's Writable need not define equals or hashCode; its bytes stand in. */
type Member = Writable & { equals?(other: unknown): boolean; hashCode?(): number };

export function hashCodeOf(member: Member): number {
  return member.hashCode?.() ?? hashBytes(serialize(member));
}

export function areEqual(a: Member, b: Member | null): boolean {
  if (a.equals) return a.equals(b);
  return a.constructor === b?.constructor && Buffer.compare(serialize(a), serialize(b)) === 0;
}
