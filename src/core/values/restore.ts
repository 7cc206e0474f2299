import type { Pair } from "../../hadoop/context";
import { isScalar, type Scalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { classOf, isPlainObject } from "./classes";
import { Copier, copyScalar } from "./copier";
import { isMatcher } from "./matcher";
import { originalOf } from "./originals";
import { toPrimitive } from "./plain";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

class Restorer extends Copier {
  protected copyPart(snapshot: unknown, depth: number): unknown {
    if (!isObject(snapshot) || isMatcher(snapshot)) return snapshot;
    if (snapshot instanceof Stored) {
      return snapshot.restore((part) => this.copyPart(part, depth + 1));
    }
    const info = classOf(snapshot);
    return info.kind === "scalar"
      ? copyScalar(snapshot as Scalar)
      : this.copyStructure(snapshot, info, depth);
  }
}

/** A new copy of the value that a snapshot was taken of, for users' code to have. */
export function restore(snapshot: unknown): unknown {
  if (!isObject(snapshot)) return snapshot;
  if (isScalar(snapshot)) return copyScalar(snapshot);
  // A copy of a connection would not work.
  const original = originalOf(snapshot);
  return original && !isPlainObject(original) && !Array.isArray(original)
    ? original
    : new Restorer().copy(snapshot);
}

class SharingRestorer extends Restorer {
  constructor(private readonly twins: ReadonlyMap<unknown, unknown>) {
    super();
  }

  private readonly restored = new Map<unknown, unknown>();

  protected override copyPart(snapshot: unknown, depth: number): unknown {
    const twin = this.twins.get(snapshot);
    if (twin === undefined) return super.copyPart(snapshot, depth);
    if (!this.restored.has(twin)) this.restored.set(twin, super.copyPart(twin, depth));
    return this.restored.get(twin);
  }
}

/** Restores two snapshots so that each pair of `equalParts` becomes one object, which both hold. */
export function restoreSharing(a: unknown, b: unknown, equalParts: readonly Pair[]): unknown[] {
  const twins = new Map(
    equalParts.flatMap(([part, twin]): Pair[] => [
      [part, twin],
      [twin, twin],
    ]),
  );
  return new SharingRestorer(twins).copy([a, b]) as unknown[];
}

class PlainRestorer extends Restorer {
  protected override copyPart(snapshot: unknown, depth: number): unknown {
    // The methods of an instance need the Writables that it holds.
    const isInstance = isObject(snapshot) && typeof classOf(snapshot).id !== "string";
    if (isInstance) return restore(snapshot);
    return super.copyPart(
      snapshot instanceof Wrapper ? snapshot.content : toPrimitive(snapshot),
      depth,
    );
  }
}

/** The same, with each built-in Writable as the plain value that it holds, also inside arrays and plain objects. */
export function restorePlain(snapshot: unknown): unknown {
  return new PlainRestorer().copy(snapshot);
}
