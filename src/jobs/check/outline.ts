import { constructorOf } from "../../core/values/kinds/classify";
import { keyOf } from "../../core/values/lookup/key";
import { unwrap } from "../../core/values/plain";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import {
  classNameIn,
  isContainer,
  isWritableNode,
  kindOf,
  type Node,
  type Snapshot,
} from "../../core/values/tree";
import { readInFixedOrder } from "../../core/values/writables/fixed-order";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { compareTexts } from "../../support/text";
import { type FoundNumber, NumberFinder } from "./number-finder";

/** A snapshot taken apart into the numbers that rounding may have touched, and everything else. */
export class Outline {
  /** All but the numbers, each of which is a # in it. */
  readonly shape: string;
  readonly numbers: readonly FoundNumber[];
  /** The parts that have no numbers in reach. */
  readonly others: Snapshot[] = [];
  private readonly out = new NumberFinder();

  constructor(snapshot: Snapshot) {
    this.add(snapshot, []);
    this.shape = this.out.shape + this.out.toBytes().join();
    this.numbers = this.out.numbers;
  }

  private add(value: Snapshot, ancestors: readonly Node[]): void {
    if (typeof value === "string") return this.out.writeUTF(value);
    if (typeof value === "number") return this.out.writeDouble(value);
    this.out.shape += `${classNameIn(value)}(`;
    this.addContent(value, ancestors);
    this.out.shape += ")";
  }

  private addContent(value: Snapshot, ancestors: readonly Node[]): void {
    // A Writable shows its numbers by writing them to `out`.
    if (isWritableNode(value)) {
      return readInFixedOrder(constructorOf<WritableClass>(value.type), value.bytes).write(
        this.out,
      );
    }
    if (kindOf(value) === "scalar") return (restore(value) as Writable).write(this.out);
    if (kindOf(value) === "wrapper") return this.add(unwrap(value), ancestors);
    if (classNameIn(value) === "Float64Array") {
      return (restore(value) as Float64Array).forEach((number) => this.out.writeDouble(number));
    }
    if (classNameIn(value) === "Float32Array") {
      return (restore(value) as Float32Array).forEach((number) => this.out.writeFloat(number));
    }
    if (isContainer(value) && !ancestors.includes(value)) {
      return this.addChildren(value, [...ancestors, value]);
    }
    this.out.shape += print(value);
    this.others.push(value);
  }

  private addChildren(node: Node, ancestors: readonly Node[]): void {
    const { type, atom = "", items = [], fields = [], members = [] } = node;
    // An array with holes has its length there.
    this.out.shape += String(atom);
    const named = Array.from(fields, ([key, part]) => ({ label: String(key), part }));
    const ranked = members.map((part) => ({
      part,
      rank: keyOf(type.kind === "map" ? (part as Node).items![0] : part),
    }));
    for (const item of items) this.add(item, ancestors);
    for (const { label, part } of named.sort((a, b) => compareTexts(a.label, b.label))) {
      this.out.shape += ` ${label}:`;
      this.add(part, ancestors);
    }
    for (const { part } of ranked.sort((a, b) => compareTexts(a.rank, b.rank))) {
      this.add(part, ancestors);
    }
  }
}
