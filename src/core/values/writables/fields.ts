import { DataInputBuffer } from "../../../hadoop/io/data-input";
import { DataOutputBuffer, serialize } from "../../../hadoop/io/data-output";
import { isWritable, type Writable, type WritableClass } from "../../../hadoop/io/writable";
import { classOf, constructorOf, isHidden } from "../kinds/classify";
import { chainOf, field } from "../kinds/reflect";
import { wrapperOf } from "../kinds/wrappers";
import { extendsBuiltIn, plainValueIn } from "../kinds/writables";
import { snapshot } from "../snapshot";
import type { ByteString, Node, Take, Type, Watched } from "../tree";
import { bytesWrittenBy, construct, inputOf, readInto } from "./round-trip";

// A Writable is compared by its bytes. Its fields serve to check it, to print it and for having().

/**
 * A number that a Writable read as a float or a long matches as a FloatWritable or a LongWritable
 * does.
 */
const FLOAT: Type = { ...classOf(Object(0) as object), kind: "number", holds: "float" };
const LONG: Type = { ...classOf(Object(0n) as object), kind: "number", holds: "integer" };

/** A new object that has read these bytes. */
export function readWatched(type: Type, bytes: ByteString): Watched {
  const floats = new Set<unknown>();
  const input = inputOf(bytes);
  input.readFloat = () => {
    const float = DataInputBuffer.prototype.readFloat.call(input);
    floats.add(float);
    return float;
  };
  const value = readInto(construct(constructorOf<WritableClass>(type)), bytes, input);
  return { value, markNumbers: marking(floats) };
}

/** The rule that marks numbers, for an object whose reading was not seen. */
export function markingAsWritten(value: Writable): Take {
  const floats = new Set<unknown>();
  const out = new DataOutputBuffer();
  out.writeFloat = (float) => void floats.add(Math.fround(float));
  bytesWrittenBy(value, out);
  return marking(floats);
}

function marking(floats: ReadonlySet<unknown>): Take {
  return (part) => {
    if (typeof part === "bigint") return { type: LONG, plain: part };
    return floats.has(part) ? { type: FLOAT, plain: part as number } : undefined;
  };
}

interface FieldOptions {
  readonly markNumbers?: Take;
  /** Whether a plain value stands for a subclass of a built-in Writable inside it. */
  readonly hasPlainForms?: boolean;
  /** Without this, a transient field is null. */
  readonly hasTransient?: boolean;
}

/** The snapshot of a Writable by its fields, and so of those inside it. */
export function fieldsOf(writable: Writable, options: FieldOptions = {}): Node {
  const { markNumbers, hasPlainForms, hasTransient } = options;
  const take: Take = (part) => snapshot(part, { replace, onNode }, { isLoose: true });

  const replace: Take = (part, owner, key) => {
    if (owner && !hasTransient && isTransient(owner, key)) return null;
    if (owner && isStoreOf(owner, part)) return plainValueIn(owner, take);
    if (part === writable || !isWritable(part) || !isHidden(part)) return markNumbers?.(part);
    // Its bytes are all that can be seen of it.
    const bytes = snapshot(serialize(part), {});
    return { type: { ...classOf(part), kind: "object" }, fields: new Map([["bytes", bytes]]) };
  };

  function onNode(node: Node, value: object): void {
    if (!hasPlainForms || node.plain !== undefined || !extendsBuiltIn(value)) return;
    Object.assign(node, { plain: plainValueIn(value, take) });
  }

  return take(writable) as Node;
}

/**
 * Whether it is where a built-in Writable files its members. Their plain value then stands in for
 * it.
 */
function isStoreOf(owner: object, part: unknown): boolean {
  const filing = wrapperOf(owner)?.filing;
  return filing !== undefined && filing.storeOf(owner as Writable) === part;
}

/**
 * Whether the class of `owner`, or one that it extends, names the field in its `static transient`.
 */
export function isTransient(owner: object, key: PropertyKey | undefined): boolean {
  const lists = chainOf(owner.constructor).map((type) => field(type, "transient"));
  return lists.some((names) => Array.isArray(names) && names.includes(key));
}
