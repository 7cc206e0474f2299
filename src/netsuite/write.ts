import { Buffer } from "node:buffer";
import type { SinonStub } from "sinon";
import type { EncodedText } from "../core/matchers/expected";
import { isForeign } from "../core/matchers/foreign";
import { any } from "../core/matchers/matchers";
import { assemble, rootJournal, WRITE } from "../core/mocks/assemble";
import { journalOptions, type RecordingOptions } from "../core/mocks/recording-options";
import type { Journal, MockMethod } from "../core/recording/journal";
import { checkArity } from "../core/recording/signature";
import { isPlainObject } from "../core/values/kinds/classify";
import { isMatcher } from "../core/values/matcher";
import type { Mock } from "../core/verification/chain-types";
import type { OutputMock } from "../core/verification/output-log";
import { isObject } from "../support/is";
import { startAtUser } from "../support/stack";
import { formatCount, plural } from "../support/text";
import { UsageError } from "../support/usage";
import { expectedText, toText } from "./json";

/** The two ways to call `write`. */
export type WriteArgs =
  | [
      pair: {
        /** It becomes a string. */
        key: unknown;
        /** It becomes a string, and is "" if it is left out. */
        value?: unknown;
      },
    ]
  | [key: unknown, value?: unknown];

/** A mock whose `write` takes NetSuite's pairs, and records them as strings. */
export type MockWriter = {
  /** Records a pair. It takes `{ key, value }` or `(key, value)`. */
  readonly write: SinonStub<WriteArgs, void>;
} & Mock<{
  /** Records a pair. It takes `{ key, value }` or `(key, value)`. */
  write: [pair: unknown] | [key: unknown, value: unknown];
}> &
  OutputMock<EncodedText, EncodedText>;

const MAX_KEY_LENGTH = 3000;
const MAX_VALUE_BYTES = 10 * 2 ** 20;

/** Turns `({ key, value })` into `(key, value)`, and fills in a value that is left out. */
function keyAndValue(args: readonly unknown[], leftOut: unknown = ""): readonly unknown[] {
  if (args.length !== 1) return args;
  const [only] = args;
  if (!isObject(only) || !(isPlainObject(only) || "key" in only)) return [only, leftOut];
  const { key, value } = only as { key?: unknown; value?: unknown };
  // Any other field is most likely a misspelled `value`.
  return [key, "value" in only || Object.keys(only).length > 1 ? value : leftOut];
}

/**
 * The arguments of a write as texts. One that JSON cannot hold stays, for checkTexts() to reject.
 */
export function textsIn(args: readonly unknown[]): unknown[] {
  return keyAndValue(args).map((arg) => {
    try {
      return toText(arg, "");
    } catch {
      return arg;
    }
  });
}

/** Throws NetSuite's own error for a key or a value that is too long. */
export function checkTexts(args: readonly unknown[]): void {
  checkArity(WRITE, args);
  const key = toText(args[0], "The key passed to write()");
  const value = toText(args[1], "The value passed to write()");
  if (key.length > MAX_KEY_LENGTH) {
    const message = `A key may have 3,000 characters, and this one has ${formatCount(key.length)}.`;
    throw limitError("KEY_LENGTH_IS_OVER_3000_BYTES", message);
  }
  if (Buffer.byteLength(value) > MAX_VALUE_BYTES) {
    const message = `A value may have 10 MB, and this one has ${plural(Buffer.byteLength(value), "byte")}.`;
    throw limitError("VALUE_LENGTH_IS_OVER_10_MB", message);
  }
}

function limitError(name: string, message: string): Error {
  const error = Object.assign(new Error(message), { name });
  startAtUser(error);
  return error;
}

const NETSUITE_WRITE: MockMethod = {
  ...WRITE,
  normalize: textsIn,
  normalizeExpected(args, allowsNone) {
    if (args.length === 1 && (isMatcher(args[0]) || isForeign(args[0]))) {
      throw new UsageError(
        "One matcher cannot stand for a whole pair. Give one for the key and one for the value: write(any(), any())",
      );
    }
    // never().write("7") rules out that key with any value.
    return keyAndValue(args, allowsNone ? any() : "");
  },
  check: checkTexts,
  throwsAsReal: true,
  encodeExpected: expectedText,
};

/** `members` are the other properties of the mock. */
export function writerJournal(
  name: string,
  options: RecordingOptions = {},
  members: object = {},
): Journal {
  return rootJournal(name, [NETSUITE_WRITE], journalOptions(options), (journal) =>
    Object.assign(assemble(journal), members),
  );
}
