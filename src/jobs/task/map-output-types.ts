import { isWritableKind } from "../../core/values/kinds/classify";
import { idOfPrototype } from "../../core/values/kinds/reflect";
import { print } from "../../core/values/print";
import { classIdIn, classNameIn, isNode, type Snapshot } from "../../core/values/tree";
import type { WritableClass } from "../../hadoop/io/writable";
import type { Role } from "./stage";

/** Hadoop takes one exact class for each side of a map's output, and no null. */
export class OutputType {
  private fixed: { id: unknown; name: string; reason: string } | undefined;

  /** Without a declared class, the first write fixes it. */
  constructor(
    private readonly side: "key" | "value",
    declared?: WritableClass,
  ) {
    if (!declared) return;
    const id = idOfPrototype(declared.prototype as object);
    this.fixed = { id, name: declared.name, reason: "which the job declares" };
  }

  check(value: Snapshot, role: Role): void {
    const { side } = this;
    if (value === null || value === undefined) {
      throw new TypeError(
        `The map output has a ${side} that is ${value}, which Hadoop rejects in a job with reducers. Write NullWritable.get() instead.`,
      );
    }
    const id = this.classOf(value);
    this.fixed ??= { id, name: classNameIn(value), reason: "as in the first write" };
    if (id === this.fixed.id) return;
    throw new TypeError(
      `Type mismatch in ${side} from map: expected ${this.fixed.name}, ${this.fixed.reason}, ` +
        `but received ${classNameIn(value)}: ${print(value)}.${role === "combiner" ? " A combiner must write the classes that the mapper does." : ""}`,
    );
  }

  /** Only Writables have a class that Hadoop knows. Plain keys must also sort with each other. */
  private classOf(value: Snapshot): unknown {
    if (isNode(value) && isWritableKind(value.type.kind)) return value.type.id;
    if (this.side === "value") return "plain data";
    return isNode(value) && value.type.kind !== "array" ? "Object" : classIdIn(value);
  }
}
