import type { Writable } from "../../../hadoop/io/writable";
import { classOf } from "../kinds/classify";
import { extendsBuiltIn, plainValueIn } from "../kinds/writables";
import { itemsIn } from "../plain";
import { looseSnapshot } from "../snapshot";
import {
  type ByteString,
  isWritableNode,
  type Node,
  type Snapshot,
  type Take,
  type Type,
  type Watched,
} from "../tree";
import { markingAsWritten } from "./fields";
import { bytesWrittenBy } from "./round-trip";
import { serializeChecked } from "./serialize";
import { BaseWritableNode } from "./writable-node";

// A Writable inside another may work only with what its owner's constructor gave it, as new
// Fixed(100) and new Pair(new Text(), new IntWritable()) do. So it is never read alone, but always
// by its owner.

/**
 * The snapshot of a field, or of a getter's result, of a Writable that has read its bytes.
 * `readAgain` gives the same of a new such owner.
 */
export function snapshotInOwner(
  content: unknown,
  readAgain: () => unknown,
  markNumbers?: Take,
): Snapshot {
  // One more owner has a copy of every part, so a list of n parts is not read n times.
  let spares: (Writable | undefined)[] = [];
  function copyOf(at: number): Writable {
    if (!spares[at]) spares = walk(readAgain()).parts;
    const copy = spares[at]!;
    spares[at] = undefined;
    return copy;
  }

  function walk(root: unknown): { taken: Snapshot; parts: Writable[] } {
    const parts: Writable[] = [];
    const serialize = (value: Writable, take: Take): Node => {
      const at = parts.push(value) - 1;
      const plain = extendsBuiltIn(value) ? plainValueIn(value, take) : undefined;
      return new NestedWritable(value, () => copyOf(at), plain);
    };
    return { taken: looseSnapshot(root, { replace: markNumbers, serialize }), parts };
  }

  return walk(content).taken;
}

/** The items of a user's Writable that extends Array. */
export function itemsOfWritable(node: Snapshot): readonly Snapshot[] | undefined {
  if (!isWritableNode(node) || !node.type.isCollection) return undefined;
  const { value, markNumbers } = node.watched();
  if (!Array.isArray(value)) return undefined;
  const readAgain = (): unknown[] => [...(node.readBack() as Writable & unknown[])];
  return itemsIn(snapshotInOwner([...(value as unknown[])], readAgain, markNumbers));
}

class NestedWritable extends BaseWritableNode {
  readonly type: Type;
  private knownAtom: ByteString | undefined;

  constructor(
    private readonly value: Writable,
    private readonly copy: () => Writable,
    readonly plain: Snapshot,
  ) {
    super();
    this.type = classOf(value);
  }

  get bytes(): ByteString {
    return bytesWrittenBy(this.value);
  }

  /** Only an expected Writable in its place needs this, and that one has been read alone. */
  get atom(): ByteString {
    try {
      return (this.knownAtom ??= serializeChecked(this.value, () => undefined).atom);
    } catch {
      return this.bytes;
    }
  }

  readBack(): Writable {
    return this.copy();
  }

  watched(): Watched {
    return { value: this.value, markNumbers: markingAsWritten(this.value) };
  }
}
