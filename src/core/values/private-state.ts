import { Script } from "node:vm";

// No reflection shows #private fields, so this file reads the source of their class.

/** A private name that is neither read from an object, nor static, nor a method, nor a test. */
const FIELD = /(?<!\.|\bstatic[ \t]+)#[\p{IDS}$_][\p{IDC}$]*(?![\p{IDC}$]|\s*\(|\s+in\b)/gu;

/** A read from a map by `this`, or what a compiler turns a private field into. */
const COMPILED_FIELD =
  /\.get\(this\)|_classPrivateFieldInitSpec\(|_class_private_field_init\(|__private[GS]et\(this,|__classPrivateField[GS]et\)?\(this,[^\n]*"f"\)/g;

const METHOD = /#[\p{IDC}$]+\s*\(|\.add\(this\)|[pP]rivate\w*\(this,/u;

export function hasPrivateFields(source: string): boolean {
  // TypeScript keeps the field #n of the class Secret in a WeakMap named _Secret_n.
  const name = /^(?:class|function) (\w+)/.exec(source)?.[1] ?? "";
  const ownMap = new RegExp(`\\b_${name}_\\w+\\.set\\(this,`, "g");
  return [FIELD, COMPILED_FIELD, ownMap].some((pattern) =>
    Array.from(source.matchAll(pattern)).some((match) => isCode(source, match.index)),
  );
}

export function mayHavePrivateMethods(source: string): boolean {
  return METHOD.test(source);
}

/** A stray character is a syntax error in code, but not in a string, a comment or a regex. */
function isCode(source: string, at: number): boolean {
  try {
    new Script(`(${source.slice(0, at)}@${source.slice(at)})`);
    return false;
  } catch {
    return true;
  }
}
