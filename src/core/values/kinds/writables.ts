import { contentOf, isScalar, type Scalar } from "../../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../../hadoop/io/writable";
import { UsageError } from "../../../support/usage";
import { isNumeric } from "../plain";
import type { Kind, Node, Snapshot, Take } from "../tree";
import { constructorOf } from "./classify";
import { idOfPrototype } from "./reflect";
import { wrapperOf } from "./wrappers";

// The kinds of Hadoop's built-in Writables. Each is its class and the plain value that it holds.

export const SPY_REMEDY =
  "If the value is made of stubs, pass spy(value), which equals only itself.";

export const SCALAR: Kind<Scalar> = {
  takeApart(scalar, take) {
    const content = contentOf(scalar);
    // The class says how exact its number is, so `take` must not mark that as a float or a long.
    if (isNumeric(content)) return { plain: content };
    if (content !== undefined) return { plain: take(content) };
    // Any two of them would be equal.
    throw new UsageError(
      `This ${scalar.constructor.name} was not made by its constructor. ${SPY_REMEDY}`,
    );
  },
  create: ({ type, plain }, restore) => new (constructorOf(type))(restore(plain)),
};

/**
 * The node of a built-in Writable that holds no primitive. An ArrayWritable has the class of its
 * values as its atom.
 */
export interface WrapperNode extends Node {
  readonly valueClass?: WritableClass;
}

export const WRAPPER: Kind<Writable, WrapperNode> = {
  takeApart(value, take) {
    const wrapper = wrapperOf(value)!;
    const valueClass = wrapper.valueClassOf(value);
    const plain = take(wrapper.contentOf(value));
    if (!valueClass) return { plain };
    return { valueClass, atom: idOfPrototype(valueClass.prototype as object), plain };
  },
  create: ({ type, plain, valueClass }, restore) =>
    wrapperOf(type.prototype!)!.create(constructorOf(type), restore(plain), valueClass),
};

/** What a built-in Writable holds, or a subclass of one. */
export function plainValueIn(value: object, take: Take): Snapshot {
  return (
    isScalar(value) ? SCALAR.takeApart(value, take) : WRAPPER.takeApart(value as Writable, take)
  ).plain;
}

/** Whether it is an instance of a built-in Writable, or of a subclass of one. */
export function extendsBuiltIn(value: object): boolean {
  return isScalar(value) || wrapperOf(value) !== undefined;
}
