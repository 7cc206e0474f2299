import { Buffer } from "node:buffer";
import type * as Devalue from "devalue";
import { classOf, isPlainObject, isWritableKind } from "../core/values/kinds/classify";
import { setField } from "../core/values/kinds/reflect";
import { TRAITS } from "../core/values/kinds/traits";
import { wrapperOf } from "../core/values/kinds/wrappers";
import { restore } from "../core/values/restore";
import { snapshotOf } from "../core/values/snapshotter";
import { bytesWrittenBy, readBack } from "../core/values/writables/round-trip";
import * as hadoop from "../hadoop";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/is";
import { show } from "../support/usage";

// Plain data travels as devalue writes it. This file tells devalue what it would otherwise lose.

let library: typeof Devalue | undefined;

/** It is an ES module, which Jest cannot load. A test that imports a job's file never needs it. */
function devalue(): typeof Devalue {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (library ??= require("devalue") as typeof Devalue);
}

/**
 * What a message calls each side of the pairs that travel, by the field of a Job that declares its
 * class.
 */
const SUBJECTS = {
  mapOutputKey: "The map output's key",
  mapOutputValue: "The map output's value",
  outputKey: "The output's key",
  outputValue: "The output's value",
};

export type Declaration = keyof typeof SUBJECTS;

/** It throws for data that would not arrive as it is, and names the place. */
export function stringifyData(data: unknown, declaration: Declaration): string {
  const advice = `Write plain data, or a Writable whose class is the job's ${declaration}.`;
  const subject = SUBJECTS[declaration];
  if (isObject(data) && isWritableKind(classOf(data).kind)) {
    throw new TypeError(
      `${subject} is a ${classOf(data).name}, which the job does not declare. ${advice}`,
    );
  }
  try {
    return devalue().stringify(data, REDUCERS);
  } catch (error) {
    if (!(error instanceof devalue().DevalueError)) throw error;
    const value: unknown = error.value;
    const part = value instanceof Refusal ? value.part : value;
    throw new TypeError(
      `${subject}${error.path} is ${showWithClass(part)}, which cannot travel to the next stage. ${advice}`,
      { cause: error },
    );
  }
}

/** A decimal prints as a number would. */
function showWithClass(part: unknown): string {
  const shown = show(part);
  if (!isObject(part) || isPlainObject(part)) return shown;
  const { name } = classOf(part);
  return shown.includes(name) ? shown : `${shown}, of class ${name}`;
}

export function parseData(text: string): unknown {
  return devalue().parse(text, REVIVERS);
}

/** devalue refuses an instance of this class, as of any other, and gives its path. */
class Refusal {
  constructor(readonly part: object) {}
}

/**
 * What devalue writes in place of a part. For a part that it can write itself, each gives `false`.
 */
const REDUCERS = {
  Buffer: (part: unknown) => Buffer.isBuffer(part) && [part.toString("base64")],
  Writable: (part: unknown) =>
    isBuiltInWritable(part) && [part.constructor.name, bytesWrittenBy(part)],
  Refused: (part: unknown) =>
    isObject(part) && !(part instanceof Refusal) && !isData(part) && new Refusal(part),
  View: (part: unknown) => isPartOfBuffer(part) && restore(snapshotOf(part)),
  Fields: (part: unknown) =>
    hasOddFields(part) && [Array.isArray(part) ? [] : {}, Object.entries(part)],
};

const REVIVERS = {
  Buffer: ([base64]: [string]) => Buffer.from(base64, "base64"),
  Writable: ([name, bytes]: [string, string]) =>
    readBack(Reflect.get(hadoop, name) as WritableClass, bytes),
  View: (copy: unknown) => copy,
  Fields([owner, entries]: [object, [string, unknown][]]): object {
    for (const [name, value] of entries) setField(owner, name, value);
    return owner;
  },
};

/** An ArrayWritable cannot be read without the class of its values. */
function isBuiltInWritable(part: unknown): part is Writable {
  if (!isObject(part)) return false;
  const { kind } = classOf(part);
  if (kind !== "wrapper") return kind === "scalar";
  return wrapperOf(part)!.valueClassOf(part as Writable) === undefined;
}

/** devalue would write a subclass of Map as a Map, and leave out a field that is not enumerable. */
function isData(part: object): boolean {
  const { kind, id, isSubclass } = classOf(part);
  if (id === "Object") return Object.keys(part).length === Reflect.ownKeys(part).length;
  return kind !== "object" && !isSubclass && TRAITS[kind].travels;
}

/** devalue would write the whole buffer, for each row of a matrix. */
function isPartOfBuffer(part: unknown): boolean {
  return ArrayBuffer.isView(part) && part.byteLength < part.buffer.byteLength;
}

/**
 * devalue refuses the word "__proto__" as a name, and drops the `index` and `groups` of a RegExp's
 * match.
 */
function hasOddFields(part: unknown): part is object {
  if (Array.isArray(part)) return Object.values(part).length > part.length;
  return isObject(part) && Object.hasOwn(part, "__proto__");
}
