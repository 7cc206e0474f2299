import tokenize from "js-tokens";

// No reflection shows #private members, so this file reads the source of their class.

/** A private name where it is declared. The group has the bracket of a method. */
const DECLARED = / (?<!(?:\.|\bstatic(?: async| get| set)?(?: \*)?) )#\S+ (?!in )(\()?/g;

/**
 * A read from a map by `this`, or what Babel, SWC, esbuild and TypeScript make of a private field.
 */
const COMPILED_FIELD =
  /\. get \( this \)|(_classPrivateFieldInitSpec|_class_private_field_init|__private[GS]et) \( this ,|__classPrivateField[GS]et (\) )?\( this , \S+ , "f"|\b(class|function) (\w+) .* _\4_\w+ \. set \( this ,/;

/** Each of their helpers for a private method has that word in its name. */
const COMPILED_METHOD = /_\w*[pP]rivate\w* (\) )?\( (\w+ , )?this [,)]|_assertClassBrand /;

export function privateMembersIn(sources: readonly string[]): {
  hasPrivateFields: boolean;
  needsConstructor: boolean;
} {
  const code = sources.map(codeIn).join("\n");
  const declared = [...code.matchAll(DECLARED)];
  return {
    hasPrivateFields: declared.some(([, bracket]) => !bracket) || COMPILED_FIELD.test(code),
    needsConstructor: declared.some(([, bracket]) => bracket) || COMPILED_METHOD.test(code),
  };
}

/**
 * The names and the punctuation, with a space after each. TypeScript marks a field by the string
 * "f".
 */
function codeIn(source: string): string {
  return [...tokenize(source)]
    .filter(({ type, value }) => /Identifier|Punctuator/.test(type) || value === '"f"')
    .map(({ value }) => `${value} `)
    .join("");
}
