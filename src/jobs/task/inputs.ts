import { ChangingKey, onePass, Reused } from "../../core/mocks/reused";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import type { Snapshot } from "../../core/values/tree";
import type { Group } from "./groups";
import type { Input } from "./lifecycle";

/** Gives a mapper each record in the same two objects. `place` names a record by its number. */
export function mapInput(
  records: Iterable<KeyValue>,
  place: (number: number) => string,
  reusesNothing = false,
): Input {
  const iterator = records[Symbol.iterator]();
  const keys = new Reused();
  const values = new Reused();
  let record: KeyValue | undefined;
  let number = 0;
  return {
    key: null,
    value: null,
    advance() {
      const step = iterator.next();
      if (step.done) return false;
      record = step.value;
      number++;
      this.key = reusesNothing ? restore(record.key) : keys.load(record.key);
      this.value = reusesNothing ? restore(record.value) : values.load(record.value);
      return true;
    },
    describe: () => `${place(number)}: (${print(record?.key)}, ${print(record?.value)})`,
  };
}

/**
 * Gives a reducer its key and its values in reused objects, for one pass. In the new API the key
 * is read again with each value, which shows when a group has several keys.
 */
export function reduceInput(
  groups: Iterable<Group>,
  keyFollowsValues: boolean,
  onSecondPass: (key: Snapshot) => void,
  reusesNothing = false,
): Input {
  const iterator = groups[Symbol.iterator]();
  const keys = new Reused();
  const values = new Reused();
  let group: Group | undefined;
  return {
    key: null,
    value: null,
    advance() {
      const step = iterator.next();
      if (step.done) return false;
      const { key, records } = (group = step.value);
      // A new key for each group still changes within its group, as a secondary sort needs.
      const changing = new ChangingKey(reusesNothing ? new Reused() : keys, key);
      const load = (record: KeyValue): unknown => {
        if (keyFollowsValues) changing.moveTo(record.key);
        return reusesNothing ? restore(record.value) : values.load(record.value);
      };
      this.key = changing.handedOut;
      this.value = onePass(records, load, () => onSecondPass(key));
      return true;
    },
    describe: () => (group ? `the key ${print(group.key)}` : "its first key"),
  };
}
