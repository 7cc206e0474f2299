import { Journal, methodsOf, type MockMethod, type Options } from "../recording/journal";
import { methodOf } from "./method";

export const WRITE: MockMethod = { name: "write", role: "output", parameters: ["key", "value"] };

/** A query without arguments. */
export function getter(name: string, defaultBehaviour: (journal: Journal) => unknown): MockMethod {
  return { name, role: "query", parameters: [], defaultBehaviour };
}

/**
 * The methods are read-only: one that a test replaced would record nothing, and never() would pass.
 */
export function assemble(journal: Journal): object {
  const mock = {};
  for (const name of journal.blueprint.methods.keys()) {
    const value = methodOf(journal, name).callable;
    Object.defineProperty(mock, name, { value, enumerable: true });
  }
  return mock;
}

/** The journal of a mock that belongs to no other. */
export function rootJournal(
  name: string,
  signatures: readonly MockMethod[],
  options: Options,
  build = assemble,
): Journal {
  const methods = methodsOf(signatures);
  return new Journal({ name, category: "root", label: [], methods, build }, options);
}
