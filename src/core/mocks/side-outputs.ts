import { checkOutputName, OPEN_OUTPUT, type OutputKind } from "../../hadoop/multiple-outputs";
import { show, UsageError } from "../../support/usage";
import { type Journal, methodsOf } from "../recording/journal";
import type { Mock } from "../verification/chain-types";
import { journalOf } from "../verification/journal-of";
import { assemble, WRITE } from "./assemble";
import type { MockOutput } from "./types";

/**
 * The mock behind `MultipleOutputs.write(name, key, value)`.
 * @example verify(namedOutput(context, "errors")).write(key, value);
 */
export function namedOutput<K = unknown, V = unknown>(
  context: Mock<{ write: unknown }>,
  name: string,
): MockOutput<K, V> {
  return find(context, "named", name, 'namedOutput(context, "errors")') as MockOutput<K, V>;
}

/**
 * The mock behind `MultipleOutputs.writeToPath(key, value, basePath)`.
 * @example verify(pathOutput(context, "1950/part")).write(key, value);
 */
export function pathOutput<K, V>(
  context: Mock<{ write: [key: K, value: V] }>,
  basePath: string,
): MockOutput<K, V> {
  return find(context, "path", basePath, 'pathOutput(context, "1950/part")') as MockOutput<K, V>;
}

function find(context: Mock, kind: OutputKind, name: string, usage: string): object {
  const journal = journalOf(context, usage);
  if (OPEN_OUTPUT in context && typeof name === "string") return outputOf(journal, kind, name).mock;
  throw new UsageError(`A ${kind} output is found by a context and a string. Usage: ${usage}`);
}

const METHODS = methodsOf([WRITE]);

export function outputOf(context: Journal, kind: OutputKind, name: string): Journal {
  const known = context.findChild(kind, [name]);
  if (known) return known;
  const title = `the ${kind} output ${show(name)}`;
  const label = [checkOutputName(kind, name)];
  return context.child({ name: title, category: kind, label, methods: METHODS, build: assemble });
}
