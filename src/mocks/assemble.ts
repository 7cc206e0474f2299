import type { Journal } from "../recording/journal";
import { type Fake, recordedMethod } from "../recording/method";
import type { Signature } from "../recording/signature";

export type MethodSpec = readonly [signature: Signature, fake?: Fake];

export const WRITE: Signature = { name: "write", parameters: ["key", "value"] };

export function withoutArguments(name: string): Signature {
  return { name, parameters: [] };
}

/** The methods are read-only: one that a test replaced would record nothing, and never() would pass. */
export function assemble(journal: Journal, methods: readonly MethodSpec[]): object {
  const mock = {};
  for (const [signature, fake] of methods) {
    const value = recordedMethod(journal, signature, fake);
    Object.defineProperty(mock, signature.name, { value, enumerable: true });
  }
  return mock;
}
