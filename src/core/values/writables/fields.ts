import { DataInputBuffer } from "../../../hadoop/io/data-input";
import { serialize } from "../../../hadoop/io/data-output";
import { MapWritable } from "../../../hadoop/io/map-writable";
import { isWritable, type Writable } from "../../../hadoop/io/writable";
import { classOf, constructorOf, isHidden } from "../kinds/classify";
import { chainOf, field } from "../kinds/reflect";
import { extendsBuiltIn, plainValueIn } from "../kinds/writables";
import { snapshot } from "../snapshot";
import type { ByteString, Node, Take, Type } from "../tree";
import { construct, inputOf, readInto } from "./round-trip";

// A Writable is compared by its bytes. Its fields serve to check it, to print it and for having().

/** A number that a Writable read as a float or a long matches as a FloatWritable or a LongWritable does. */
const FLOAT: Type = { ...classOf(Object(0) as object), kind: "number", holds: "float" };
const LONG: Type = { ...classOf(Object(0n) as object), kind: "number", holds: "integer" };

/** A new object that has read these bytes, and the rule that marks its floats and longs in a snapshot. */
export function readWatched(type: Type, bytes: ByteString): { value: Writable; markNumbers: Take } {
  const floats = new Set<unknown>();
  const input = inputOf(bytes);
  input.readFloat = () => {
    const float = DataInputBuffer.prototype.readFloat.call(input);
    floats.add(float);
    return float;
  };
  const markNumbers: Take = (part) => {
    if (typeof part === "bigint") return { type: LONG, plain: part };
    return floats.has(part) ? { type: FLOAT, plain: part as number } : undefined;
  };
  return { value: readInto(construct(constructorOf(type)), bytes, input), markNumbers };
}

/**
 * The snapshot of a Writable by its fields, and so of those inside it. A transient field is null.
 * With `hasPlainForms`, a plain value stands for a subclass of a built-in Writable inside it.
 */
export function fieldsOf(writable: Writable, markNumbers?: Take, hasPlainForms = false): Node {
  const take: Take = (part) => snapshot(part, { replace, onNode }, { isLoose: true });

  const replace: Take = (part, owner, key) => {
    if (owner && isTransient(owner, key)) return null;
    // A MapWritable files its entries under the bytes of their keys, which are no content.
    if (key === "entries" && owner instanceof MapWritable) return plainValueIn(owner, take);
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

/** Whether the class of `owner`, or one that it extends, names the field in its `static transient`. */
export function isTransient(owner: object, key: PropertyKey | undefined): boolean {
  const lists = chainOf(owner.constructor).map((type) => field(type, "transient"));
  return lists.some((names) => Array.isArray(names) && names.includes(key));
}
