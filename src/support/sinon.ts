import type { SinonSandbox } from "sinon";

/** sinon itself, or one of its sandboxes. */
export type StubSource = Pick<SinonSandbox, "stub" | "match">;

let source: StubSource | undefined;

/**
 * `import "sinon"` and `require("sinon")` are two copies that do not know each other's matchers.
 */
export function useSinon(sinon: StubSource): void {
  source = sinon;
}

/** The one that a mock was given, or else the package. */
export function sinonFor({ sinon }: { sinon?: StubSource }): StubSource {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most tests never need sinon
  return sinon ?? (source ??= require("sinon") as StubSource);
}
