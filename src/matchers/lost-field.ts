import { isBuiltIn } from "../hadoop/io/built-in";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { UsageError } from "../support/usage-error";
import { type ChangedField, changedFields } from "../values/changed-fields";
import { classIdOf, classNameOf, classOf, prototypesOf } from "../values/classes";
import { field } from "../values/content";
import { format } from "../values/format";
import { restore } from "../values/restore";
import {
  type ByteString,
  bytesWrittenBy,
  construct,
  firstInstanceOf,
  readBack,
} from "../values/round-trip";
import type { Serialized } from "../values/serialized";
import { looseSnapshot } from "../values/snapshot";
import type { SelfDescribing } from "../values/value-types";

/**
 * Rejects an expected Writable with a field that its bytes do not carry. Two different claims would
 * have the same bytes, so that any value of that field would seem to match.
 */
export function checkNothingLost(original: Writable, stored: Serialized): void {
  const copy = stored.restore();
  const sound = new Set<string>();
  for (const change of changedFields(original, copy, stored.restore())) {
    // The items of a list are all written by the same code, so one of them answers for all.
    const place = `${classNameOf(change.owners.at(-1))} ${change.path.replace(/\[\d+\]/g, "")}`;
    if (sound.has(place) || isSerialNumber(change) || isCache(change)) continue;
    if (isCarried(change)) {
      sound.add(place);
      continue;
    }
    const { name } = classOf(change.owners.findLast(isUsersWritable)!);
    throw new UsageError(
      `${stored.type.name} loses its field ${change.path} in write() and readFields(): ` +
        `${format(change.before)} came back as ${format(change.after)}. A cluster would lose it too. ` +
        `Write and read the field; or, if it is only a cache, give ${name} an equals() that leaves it out.`,
    );
  }
}

function isUsersWritable(value: object): value is Writable {
  return classOf(value).kind === "writable";
}

/** A new instance of the class that has the field, if it can be built. */
function newOwner(type: unknown): Writable | undefined {
  try {
    return construct(type as WritableClass);
  } catch {
    return undefined;
  }
}

/** A field to which each new instance gives another value. A clock needs the first instance to show it. */
function isSerialNumber({ owners, keys }: ChangedField): boolean {
  const [owner, key] = [owners.at(-1)!, keys.at(-1)!];
  const fresh = isUsersWritable(owner) && newOwner(owner.constructor);
  if (!fresh) return false;
  const [a, b] = [fresh, firstInstanceOf(owner.constructor as WritableClass)].map((it) =>
    field(it, key),
  );
  return classIdOf(a) === "Date" ? Number(a) !== Number(b) : !isObject(a) && !Object.is(a, b);
}

/** Whether the equals() of the Writable that has the field, or of an object on the way to it, leaves it out. */
function isCache(change: ChangedField): boolean {
  const { owners, keys, before } = change;
  const start = owners.findLastIndex(isUsersWritable);
  return owners.some((owner: SelfDescribing, at) => {
    if (at < start || !knowsField(owner, keys[at])) return false;
    const unchanged = isUsersWritable(owner)
      ? readBack(owner.constructor as WritableClass, bytesWrittenBy(owner))
      : restore(looseSnapshot(owner));
    return withField(owners.at(-1)!, keys.at(-1)!, before, () => Boolean(owner.equals!(unchanged)));
  });
}

/** An inherited equals() knows nothing of the fields that a subclass adds. */
function knowsField(owner: object, key: PropertyKey): boolean {
  const chain = [owner, ...prototypesOf(owner)];
  const at = chain.findIndex((each) => Object.hasOwn(each, "equals"));
  if (at < 0 || isBuiltIn(chain[at].constructor)) return false;
  return at <= 1 || key in (newOwner(chain[at].constructor) ?? {});
}

/** Whether other values of the field give other Writables. If so, the change only normalises it. */
function isCarried({ owners, keys, before, after }: ChangedField): boolean {
  const [root, owner, key] = [owners[0] as Writable, owners.at(-1)!, keys.at(-1)!];
  const fresh = isUsersWritable(owner) ? newOwner(owner.constructor) : undefined;
  const isDefault = fresh !== undefined && format(field(fresh, key)) === format(after);

  const changes = (writable: Writable, holder: object): boolean => {
    const usual = bytesAfterTrip(writable);
    return otherValues(before, after).some((other) => {
      const bytes = withField(holder, key, other, () => bytesAfterTrip(writable));
      // A value that cannot be written shows that write() uses the field, but not that it is read.
      return bytes === undefined ? usual !== undefined && !isDefault : bytes !== usual;
    });
  };
  // The other fields of this one value may overrule the field, so a new instance is asked too.
  if (changes(root, owner) || (fresh && !isDefault && changes(fresh, fresh))) return true;
  return typeof before === "boolean" && picksEncoding(root, owner, key);
}

/** A flag that changes more than its own byte says how the other fields are written. */
function picksEncoding(root: Writable, owner: object, key: PropertyKey): boolean {
  const [on, off] = [true, false].map((flag) =>
    withField(owner, key, flag, () => bytesWrittenBy(root)),
  );
  return on.length !== off.length || [...on].filter((byte, i) => byte !== off[i]).length > 1;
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
    if (kind === "map" || kind === "set") return [kind === "map" ? new Map() : new Set()];
    return "slice" in value ? [(value as unknown[]).slice(0, 0)] : [];
  });
  return others.length > 0 ? others : [null];
}

function withField<T>(owner: object, key: PropertyKey, value: unknown, action: () => T): T {
  const was = Object.getOwnPropertyDescriptor(owner, key);
  Reflect.set(owner, key, value);
  try {
    return action();
  } finally {
    if (was) Reflect.defineProperty(owner, key, was);
    else Reflect.deleteProperty(owner, key);
  }
}
