import type { Pair } from "../../hadoop/context";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { type ChangedField, isNearly } from "../values/changed-fields";
import { classOf } from "../values/classes";
import { field, membersOf } from "../values/content";
import { shallowCopy } from "../values/copier";
import { format } from "../values/format";
import { type ByteString, bytesWrittenBy, construct, readBack } from "../values/round-trip";

// Whether the bytes carry a field that came back changed. They do if other values of the field give
// other Writables: the change then only normalises it. All of this works on our own copy.

export function isCarried(change: ChangedField): boolean {
  const { owners, keys, before, after } = change;
  const [root, owner, key] = [owners[0] as Writable, owners.at(-1)!, keys.at(-1)];
  if (isSequence(before) && isSequence(after)) {
    let at = 0;
    while (at < before.length && at < after.length && isNearly(before[at], after[at])) at++;
    if (isSpareRoom(change, at)) return true;
    const changed = Array.from(after, (_, i) => i).filter(
      (i) => i < before.length && !isNearly(before[i], after[i]),
    );
    // The first and the last answer for those between them.
    const ends = changed.length > 0 ? [changed[0], changed.at(-1)!] : [];
    if (ends.length > 0)
      return ends.every((i) => affects(root, after, i, otherValues(before[i], after[i]), true));
  }
  if (typeof before === "string" && typeof after === "string" && folded(before) === folded(after))
    return true;

  const fresh = isUsersWritable(owner) ? tryToConstruct(owner.constructor) : undefined;
  const isDefault =
    fresh !== undefined && format(field(fresh, key as PropertyKey)) === format(after);
  const others = otherValues(before, after);
  // A value that cannot be written shows that write() uses the field, but not that it is read.
  if (affects(root, owner, key, others, !isDefault || others[0] === null)) return true;
  // The other fields of this one value may overrule the field, so a new instance is asked too.
  if (fresh && !isDefault && affects(fresh, fresh, key, others, true)) return true;
  return typeof before === "boolean" && picksEncoding(root, owner, key);
}

function affects(
  root: Writable,
  owner: object,
  key: unknown,
  values: readonly unknown[],
  errorsCount: boolean,
): boolean {
  const usual = bytesAfterTrip(root);
  return values.some((value) => {
    const bytes = withField(owner, key, value, () => bytesAfterTrip(root));
    return bytes === undefined ? usual !== undefined && errorsCount : bytes !== usual;
  });
}

/** The items of a list from `start` on are spare room if another field counts the items, and raising it would write them. */
function isSpareRoom({ owners, keys, before, after }: ChangedField, start: number): boolean {
  const [root, owner] = [owners[0] as Writable, owners.at(-1)!];
  const longer = (start < (before as ListLike).length ? before : after) as ListLike;
  const counts = Object.keys(owner).filter((name) => {
    const count = field(owner, name);
    return (
      !Array.isArray(owner) &&
      Number.isInteger(count) &&
      (count as number) >= 0 &&
      (count as number) <= start
    );
  });
  const list = Array.isArray(longer) ? [...(longer as unknown[])] : shallowCopy(longer);
  return counts.some((name) =>
    withField(owner, keys.at(-1), list, () =>
      withField(owner, name, start + 1, () =>
        affects(root, list, start, otherValues(list[start] ?? 0), false),
      ),
    ),
  );
}

/** A flag that changes more than its own byte says how the other fields are written. */
function picksEncoding(root: Writable, owner: object, key: unknown): boolean {
  const [on, off] = [true, false].map((flag) =>
    withField(owner, key, flag, () => bytesWrittenBy(root)),
  );
  return on.length !== off.length || [...on].filter((byte, i) => byte !== off[i]).length > 1;
}

type ListLike = ArrayLike<unknown> & object;

function isSequence(value: unknown): value is ListLike {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function folded(text: string): string {
  return text.trim().toLowerCase();
}

function bytesAfterTrip(writable: Writable): ByteString | undefined {
  try {
    return bytesWrittenBy(
      readBack(writable.constructor as WritableClass, bytesWrittenBy(writable)),
    );
  } catch {
    return undefined;
  }
}

function otherValues(...known: unknown[]): unknown[] {
  const others = known.flatMap((value): unknown[] => {
    if (typeof value === "number") return [0, value + 1, value + 1000, 1000 * value];
    if (typeof value === "bigint") return [0n, value + 1n, 1000n * value];
    if (typeof value === "string") return ["", `x${value}`, `1${value}`];
    if (typeof value === "boolean") return [!value];
    if (!isObject(value)) return [];
    const { kind } = classOf(value);
    if (kind === "date") return [new Date(0), new Date(2 * Number(value))];
    // An empty one, and one with other items, as a collection may drop those that are 0.
    const another = (item: unknown): unknown =>
      isObject(item) ? item : (otherValues(item)[1] ?? !item);
    const members = membersOf(value, kind);
    if (kind === "set") return [new Set(), new Set(members.map(another))];
    if (kind === "map")
      return [new Map(), new Map((members as Pair[]).map(([key, item]) => [key, another(item)]))];
    return isSequence(value)
      ? [(value as unknown[]).slice(0, 0), (value as unknown[]).map(another)]
      : [];
  });
  return others.length > 0 ? others : [null];
}

/** Runs `action` while a field, an item or the entry of a Map has another value. */
export function withField<T>(owner: object, key: unknown, value: unknown, action: () => T): T {
  const map = classOf(owner).kind === "map" ? (owner as Map<unknown, unknown>) : undefined;
  const set = (to: unknown): unknown =>
    map ? map.set(key, to) : Reflect.set(owner, key as PropertyKey, to);
  const [had, was] = map
    ? [true, map.get(key)]
    : [(key as PropertyKey) in owner, field(owner, key as PropertyKey)];
  set(value);
  try {
    return action();
  } finally {
    if (had) set(was);
    else Reflect.deleteProperty(owner, key as PropertyKey);
  }
}

export function isUsersWritable(value: object): value is Writable {
  return classOf(value).kind === "writable";
}

export function tryToConstruct(type: unknown): Writable | undefined {
  try {
    return construct(type as WritableClass);
  } catch {
    return undefined;
  }
}
