import { isBuiltIn } from "../../hadoop/io/built-in";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { UsageError } from "../../support/usage-error";
import { type ChangedField, changedFields } from "../values/changed-fields";
import { classIdOf, classNameOf, classOf, prototypesOf } from "../values/classes";
import { format } from "../values/format";
import { restore } from "../values/restore";
import { bytesWrittenBy, readBack } from "../values/round-trip";
import type { Serialized } from "../values/serialized";
import { looseSnapshot } from "../values/snapshot";
import type { SelfDescribing } from "../values/value-types";
import { isCarried, isUsersWritable, tryToConstruct, withField } from "./carried";

/**
 * Rejects an expected Writable with a field that its bytes do not carry. Two different claims would
 * have the same bytes, so that any value of that field would seem to match.
 */
export function checkNothingLost(original: Writable, stored: Serialized): void {
  const sound = new Set<string>();
  for (const change of changedFields(original, ...twoTrips(stored))) {
    // The items of a list are all written by the same code, so one of them answers for all.
    const place = `${classNameOf(change.owners.at(-1))} ${change.path.replace(/\[\d+\]/g, "")}`;
    if (sound.has(place) || isClock(change) || isCache(change)) continue;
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

/** Both within one millisecond, so that a default of the present time is not taken for a serial number. */
function twoTrips(stored: Serialized, tries = 3): [Writable, Writable] {
  const start = Date.now();
  const trips: [Writable, Writable] = [stored.restore(), stored.restore()];
  return Date.now() === start || tries === 1 ? trips : twoTrips(stored, tries - 1);
}

const MINUTE = 60_000;

/** A field that holds the time at which the object was made is like a serial number. Any other time was meant. */
function isClock({ before, after }: ChangedField): boolean {
  return [before, after].every((value) => {
    const time =
      typeof value === "string"
        ? Date.parse(value)
        : classIdOf(value) === "Date"
          ? Number(value)
          : value;
    return typeof time === "number" && Math.abs(Date.now() - time) < MINUTE;
  });
}

/** Whether the equals() of the Writable that has the field, or of an object on the way to it, leaves it out. */
function isCache(change: ChangedField): boolean {
  const { owners, keys, before } = change;
  const start = owners.findLastIndex(isUsersWritable);
  return owners.some((owner: SelfDescribing, at) => {
    if (at < start || !knowsField(owner, keys[at] as PropertyKey)) return false;
    const unchanged = isUsersWritable(owner)
      ? readBack(owner.constructor as WritableClass, bytesWrittenBy(owner))
      : restore(looseSnapshot(owner));
    return withField(owners.at(-1)!, keys.at(-1), before, () => Boolean(owner.equals!(unchanged)));
  });
}

/** An inherited equals() knows nothing of the fields that a subclass adds. */
function knowsField(owner: object, key: PropertyKey): boolean {
  const chain = [owner, ...prototypesOf(owner)];
  const at = chain.findIndex((each) => Object.hasOwn(each, "equals"));
  if (at < 0 || isBuiltIn(chain[at].constructor)) return false;
  return at <= 1 || key in (tryToConstruct(chain[at].constructor) ?? {});
}
