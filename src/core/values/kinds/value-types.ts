import { isObject } from "../../../support/is";
import { UsageError } from "../../../support/usage";
import {
  hasMatcher,
  isValueNode,
  isWritableNode,
  type Kind,
  type Node,
  type Take,
  type ValueNode,
} from "../tree";
import { classOf, hasUnseenState } from "./classify";
import { ownText } from "./reflect";
import { OBJECT, recordOf } from "./structures";

interface SelfDescribing {
  toJSON?(): unknown;
  clone?(): unknown;
  hashCode?(): number;
}

/** The kind of an object that has a say in how it is copied or in what it equals. */
export const VALUE: Kind<SelfDescribing, ValueNode> = {
  takeApart(value, take) {
    if (hasUnseenState(value) || Reflect.ownKeys(value).length === 0) return keep(value, take);
    const copied = OBJECT.takeApart(value, take);
    if ([...copied.fields!.values()].some(hasMatcher)) return copied;
    let json: unknown;
    try {
      // Its toJSON() may fill a cache, and the user's object must not change.
      const { prototype } = classOf(value);
      json = jsonOf(Object.create(prototype, Object.getOwnPropertyDescriptors(value)) as object);
    } catch {
      // It needs its private methods, or state that is outside it.
      json = jsonOf(value);
    }
    return { ...copied, json: take(json) };
  },
  create: (node, restore) =>
    node.kept ? (keptBy(node).clone?.() ?? node.kept) : OBJECT.create(node, restore),
};

/** Without JSON, its hash code is all that can go into its key. */
function keep(value: SelfDescribing, take: Take): Omit<ValueNode, "type"> {
  const kept = (value.clone ? value.clone() : value) as SelfDescribing;
  if (!isObject(kept) || classOf(kept).id !== classOf(value).id) {
    throw new UsageError(`${classOf(value).name}.clone() must return an object of its own class.`);
  }
  const text = textOf(kept);
  return kept.toJSON
    ? { kept, text, json: take(jsonOf(kept)) }
    : { kept, text, atom: kept.hashCode?.() };
}

function jsonOf(value: SelfDescribing): unknown {
  const json = value.toJSON!();
  return json === value ? { ...value } : json;
}

function textOf(value: SelfDescribing): string | undefined {
  if (!value.toJSON) return ownText(value);
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "bigint" ? `${part}` : part));
}

/** The object that a node has kept, which must not have changed. */
export function keptBy({ type: { name }, kept, text }: ValueNode): NonNullable<ValueNode["kept"]> {
  if (textOf(kept!) === text) return kept!;
  throw new UsageError(
    `A value of class ${name} has changed since the call that it was passed to, and could not be copied then. ` +
      (kept!.clone
        ? `Make ${name}.clone() return a new object that shares nothing that can change.`
        : "Pass a new object to each call, or give the class a clone()."),
  );
}

/** A user's Writable or a value type by its fields, if they can be seen. Any other node stays. */
export function asFields(node: Node | undefined): Node | undefined {
  if (isWritableNode(node)) return node.open();
  return isValueNode(node) ? node.fields && recordOf(node.fields) : node;
}
