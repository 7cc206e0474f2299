import type { ClassInfo } from "./classes";

// A snapshot is how a mock keeps a value. It has the value's own structure, and a Stored in the
// place of each part that has no plain copy. No code of a user ever sees a snapshot, so nothing
// can change it: such code gets a restored copy.

/** The part of a snapshot that stands for a Writable, or for an object that copies itself. */
export abstract class Stored {
  /** The class of the value that it stands for. */
  declare readonly type: ClassInfo;

  /** The snapshot of a built-in Writable, if plain values and matchers should treat it as that one. */
  declare readonly builtInPart?: unknown;

  /** A new copy of the value. `restorePart` restores a snapshot inside this one. */
  abstract restore(restorePart: (snapshot: unknown) => unknown): unknown;
}
