import type { Context } from "./context";
import { checkString } from "./io/checks";

/** The method by which a context offers outputs besides its own. */
export const OPEN_OUTPUT: unique symbol = Symbol.for("mrmock.openOutput");

export type OutputKind = "named" | "path";

export interface SideOutputs {
  [OPEN_OUTPUT](kind: OutputKind, name: string): { write(key: unknown, value: unknown): void };
}

/**
 * Writes to outputs besides the context's own.
 * @example
 * new MultipleOutputs(context).write("errors", offset, line);
 */
export class MultipleOutputs<KO = unknown, VO = unknown> {
  readonly #outputs: SideOutputs;
  #closed = false;

  constructor(context: Context<KO, VO>) {
    if (!(OPEN_OUTPUT in Object(context))) {
      throw new TypeError(
        "MultipleOutputs takes the context of a mock or a driver. Hadoop Streaming has one output only.",
      );
    }
    this.#outputs = context as Context<KO, VO> & SideOutputs;
  }

  write(name: string, key: unknown, value: unknown): void {
    this.#open("named", name).write(key, value);
  }

  /** Java's `write(key, value, baseOutputPath)`. */
  writeToPath(key: KO, value: VO, basePath: string): void {
    this.#open("path", basePath).write(key, value);
  }

  close(): void {
    this.#closed = true;
  }

  #open(kind: OutputKind, name: string): ReturnType<SideOutputs[typeof OPEN_OUTPUT]> {
    if (this.#closed) throw new Error("This MultipleOutputs is closed. Close it in cleanup().");
    return this.#outputs[OPEN_OUTPUT](kind, checkString(name, `The name of a ${kind} output`));
  }
}
