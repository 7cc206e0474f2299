import { isWritable } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { classOf, isClass } from "./classes";
import { holds } from "./content";
import { isMatcher } from "./matcher";

// Which objects cannot be copied by their fields, and what they offer instead.

export interface SelfDescribing {
  toJSON?(): unknown;
  equals?(other: unknown): boolean;
  clone?(): unknown;
}

/** A Date and a Buffer have a toJSON() too, but their content is known. */
export function hasJson(value: SelfDescribing): boolean {
  if (typeof value.toJSON !== "function") return false;
  const { id, kind, isHidden } = classOf(value);
  return id !== "Object" && (kind === "object" || isHidden);
}

export function hasCloneAndEquals(value: SelfDescribing): boolean {
  return typeof value.clone === "function" && typeof value.equals === "function";
}

/** A class with toJSON(), and with either equals() or state that cannot be seen. */
export function isValueType(value: SelfDescribing): boolean {
  return hasJson(value) && (typeof value.equals === "function" || hasUnseenState(value));
}

/** Whether a copy of its fields would miss some of its state, or share some that its clone would not. */
export function hasUnseenState(value: SelfDescribing): boolean {
  if (classOf(value).isHidden) return true;
  const copiesItself = (part: SelfDescribing): boolean =>
    isWritable(part) ||
    isMatcher(part) ||
    hasCloneAndEquals(part) ||
    (hasJson(part) && (!value.clone || !!part.clone));
  return holds(
    value,
    (part) => (isObject(part) ? classOf(part).isHidden && !copiesItself(part) : !isClass(part)),
    (part) => !copiesItself(part),
  );
}
