import { types } from "node:util";

// The kinds of object. A new one starts here, and the compiler then asks how it is copied
// (table.ts), how it prints (../print.ts) and how it sorts as a key (jobs/task/key-order.ts).

export interface Traits {
  /** Whether an object is of this kind. Without this, classify.ts finds the kind by its own rules. */
  readonly recognizes: ((value: object) => boolean) | undefined;
  /**
   * Whether it is copied through its own methods, and so whole, whatever it keeps in #private fields.
   * If not, an object with such fields, or with toJSON() and equals(), is a "reference" or a "value" instead.
   */
  readonly copiesItself: boolean;
  /** Whether it is nothing but its items, fields and members. checkJob then looks for numbers in those. */
  readonly isContainer: boolean;
  /** Whether its properties are all of it. JSON then prints it whole, and a reducer's key can change in place. */
  readonly isProperties: boolean;
  /** Whether devalue can carry it from one Streaming stage to the next. */
  readonly travels: boolean;
}

/** An object with state of its own, such as a Date's time. */
const OPAQUE = { copiesItself: false, isContainer: false, isProperties: false, travels: false };
const COLLECTION = { ...OPAQUE, isContainer: true, travels: true };
const WRITABLE = { ...OPAQUE, recognizes: undefined, copiesItself: true };

export const TRAITS = tableOf({
  array: { ...COLLECTION, recognizes: Array.isArray, isProperties: true },
  map: { ...COLLECTION, recognizes: types.isMap },
  set: { ...COLLECTION, recognizes: types.isSet },
  date: { ...OPAQUE, recognizes: types.isDate, travels: true },
  regexp: { ...OPAQUE, recognizes: types.isRegExp, travels: true },
  error: { ...OPAQUE, recognizes: types.isNativeError },
  /** An ArrayBuffer, a typed array, a Buffer or a DataView. */
  bytes: { ...OPAQUE, recognizes: isBytes, travels: true },
  boxed: { ...OPAQUE, recognizes: types.isBoxedPrimitive },
  /** A plain object, or an instance that no other kind recognizes. */
  object: { ...COLLECTION, recognizes: undefined, isProperties: true },
  /** A built-in Writable that holds a primitive. */
  scalar: WRITABLE,
  /** Any other built-in Writable. */
  wrapper: WRITABLE,
  /** A Writable of the user's. */
  writable: WRITABLE,
  /** A value type, such as a decimal. */
  value: { ...OPAQUE, recognizes: undefined },
  /** An object that cannot be copied, such as a connection. */
  reference: { ...OPAQUE, recognizes: undefined },
  /** What spy() returns. It is never copied, and equals only itself. */
  spy: { ...OPAQUE, recognizes: undefined },
  /** A field that a Writable has read as a float or a long. It exists in snapshots only. */
  number: { ...OPAQUE, recognizes: undefined },
});

export type KindName = keyof typeof TRAITS;

/** Takes the names from the table, and the type of each entry from Traits. */
function tableOf<Name extends string>(table: Record<Name, Traits>): Readonly<Record<Name, Traits>> {
  return table;
}

function isBytes(value: object): boolean {
  return types.isAnyArrayBuffer(value) || ArrayBuffer.isView(value);
}
