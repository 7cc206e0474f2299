import { isObject } from "../support/options";
import { classOf, field, fieldsOf, isClass, isPlainObject } from "./classes";
import { isMatcher } from "./matcher";

// Which of a value's content can be seen, and so how the value is copied and compared.

export interface Cloneable {
  clone(): unknown;
  equals(other: unknown): boolean;
  hashCode?(): number;
}

/** The values that an object holds directly. */
export function childrenOf(value: object): unknown[] {
  const { kind } = classOf(value);
  const fields = fieldsOf(value, kind).map((key) => field(value, key));
  if (kind === "map") return fields.concat([...(value as Map<unknown, unknown>)].flat());
  return kind === "set" ? fields.concat([...(value as Set<unknown>)]) : fields;
}

/** Whether `test` holds for anything inside `root`. It looks only inside what `enters` allows. */
export function holds(
  root: object,
  test: (value: unknown) => boolean,
  enters: (value: object) => boolean = () => true,
): boolean {
  let seen: Set<object> | undefined;
  const queue = [root];
  for (const parent of queue) {
    for (const child of childrenOf(parent)) {
      if (!isObject(child) && typeof child !== "function") continue;
      if (test(child)) return true;
      if (!isObject(child) || classOf(child).kind === "scalar" || !enters(child)) continue;
      seen ??= new Set([root]);
      if (!seen.has(child)) queue.push(child);
      seen.add(child);
    }
  }
  return false;
}

export function hasMatcher(value: unknown): boolean {
  if (!isObject(value)) return false;
  return isMatcher(value) || (classOf(value).kind !== "scalar" && holds(value, isMatcher));
}

/** True where there is state that cannot be seen, and clone() and equals() to handle it. */
export function needsClone(value: object): value is Cloneable {
  if (!canClone(value)) return false;
  const { kind, isHidden } = classOf(value);
  return kind !== "writable" && (isHidden || holdsUnreadable(value));
}

/**
 * A Writable's bytes are its content, as on a cluster. Its fields are compared instead where equal
 * content can give other bytes, and where a matcher stands in for one of them.
 */
export function isJudgedByBytes(writable: object): boolean {
  return classOf(writable).isHidden || !holds(writable, needsFields) || holdsUnreadable(writable);
}

function needsFields(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { kind } = classOf(value);
  return kind === "map" || kind === "set" || isPlainObject(value) || isMatcher(value);
}

function canClone(value: Partial<Cloneable>): boolean {
  return typeof value.clone === "function" && typeof value.equals === "function";
}

function looksAfterItself(value: object): boolean {
  return classOf(value).kind === "writable" || canClone(value) || isMatcher(value);
}

function holdsUnreadable(value: object): boolean {
  return holds(value, isUnreadable, (child) => !looksAfterItself(child));
}

function isUnreadable(value: unknown): boolean {
  return isObject(value) ? classOf(value).isHidden && !looksAfterItself(value) : !isClass(value);
}
