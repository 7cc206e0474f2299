import { types } from "node:util";

// The kinds of object. A new one starts here, and the compiler then asks how it is copied
// (table.ts), how it prints (../print.ts) and how it sorts as a key (jobs/task/key-order.ts).

export interface Traits {
  /**
   * Whether an object is of this kind. Without this, classify.ts finds the kind by its own rules.
   */
  readonly recognizes: ((value: object) => boolean) | undefined;
  /** Whether it has items, fields or members in which checkJob and having() should look. */
  readonly isContainer: boolean;
  /**
   * Whether its properties are all of it. Streaming then prints it as JSON, and a reducer's key can
   * change in place.
   */
  readonly isProperties: boolean;
  /** Whether NetSuite should refuse it, because JSON.stringify() would make {} of its content. */
  readonly vanishesInJson: boolean;
  /** Whether devalue can carry it from one Streaming stage to the next. */
  readonly travels: boolean;
}

/** For the kinds that no test of a class finds. Only mrmock's own code knows what is in them. */
const SPECIAL: Traits = {
  recognizes: undefined,
  isContainer: false,
  isProperties: false,
  vanishesInJson: false,
  travels: false,
};

export const TRAITS = tableOf({
  array: {
    recognizes: Array.isArray,
    isContainer: true,
    isProperties: true,
    vanishesInJson: false,
    travels: true,
  },
  map: {
    recognizes: types.isMap,
    isContainer: true,
    isProperties: false,
    vanishesInJson: true,
    travels: true,
  },
  set: {
    recognizes: types.isSet,
    isContainer: true,
    isProperties: false,
    vanishesInJson: true,
    travels: true,
  },
  date: {
    recognizes: types.isDate,
    isContainer: false,
    isProperties: false,
    vanishesInJson: false,
    travels: true,
  },
  regexp: {
    recognizes: types.isRegExp,
    isContainer: false,
    isProperties: false,
    vanishesInJson: false,
    travels: true,
  },
  error: {
    recognizes: types.isNativeError,
    isContainer: false,
    isProperties: false,
    vanishesInJson: false,
    travels: false,
  },
  /** An ArrayBuffer, a typed array, a Buffer or a DataView. */
  bytes: {
    recognizes: isBytes,
    isContainer: false,
    isProperties: false,
    vanishesInJson: false,
    travels: true,
  },
  boxed: {
    recognizes: types.isBoxedPrimitive,
    isContainer: false,
    isProperties: false,
    vanishesInJson: false,
    travels: false,
  },
  /** A plain object, or an instance that no other kind recognizes. */
  object: {
    recognizes: undefined,
    isContainer: true,
    isProperties: true,
    vanishesInJson: false,
    travels: true,
  },
  /** A built-in Writable that holds a primitive. */
  scalar: SPECIAL,
  /** Any other built-in Writable. */
  wrapper: SPECIAL,
  /** A Writable of the user's. */
  writable: SPECIAL,
  /** A value type, such as a decimal. */
  value: SPECIAL,
  /** An object that cannot be copied, such as a connection. */
  reference: SPECIAL,
  /** What spy() returns. It is never copied, and equals only itself. */
  spy: SPECIAL,
  /** A field that a Writable has read as a float or a long. It exists in snapshots only. */
  number: SPECIAL,
});

export type KindName = keyof typeof TRAITS;

/** Takes the names from the table, and the type of each entry from Traits. */
function tableOf<Name extends string>(table: Record<Name, Traits>): Readonly<Record<Name, Traits>> {
  return table;
}

function isBytes(value: object): boolean {
  return types.isAnyArrayBuffer(value) || ArrayBuffer.isView(value);
}
