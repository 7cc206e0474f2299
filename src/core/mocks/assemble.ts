import { Journal, methodsOf, type Options } from "../recording/journal";
import type { Signature } from "../recording/signature";

export const WRITE: Signature = { name: "write", role: "output", parameters: ["key", "value"] };

/** A query without arguments. */
export function getter(name: string, fake: (journal: Journal) => unknown): Signature {
  return { name, role: "query", parameters: [], fake };
}

/** The methods are read-only: one that a test replaced would record nothing, and never() would pass. */
export function assemble(journal: Journal): object {
  const mock = {};
  for (const name of journal.blueprint.methods.keys()) {
    Object.defineProperty(mock, name, { value: journal.method(name).callable, enumerable: true });
  }
  return mock;
}

/** The journal of a mock that belongs to no other. */
export function rootJournal(
  name: string,
  signatures: readonly Signature[],
  options: Options,
  build = assemble,
): Journal {
  return new Journal(
    { name, sort: "root", label: [], methods: methodsOf(signatures), build },
    options,
  );
}
