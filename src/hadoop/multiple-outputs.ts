import type { Context } from "./context";
import { checkNothingMore, checkString } from "./io/checks";

/** The method by which a context offers outputs besides its own. */
export const OPEN_OUTPUT: unique symbol = Symbol.for("mrmock.openOutput");

export type OutputKind = "named" | "path";

/** The MultipleOutputs that asks for an output. */
export interface SideWriter {
  readonly isClosed: boolean;
}

export interface SideOutputs {
  [OPEN_OUTPUT](kind: OutputKind, name: string, writer: SideWriter): Pick<Context, "write">;
}

/**
 * Writes to outputs besides the context's own.
 * @example
 * new MultipleOutputs(context).write("errors", offset, line);
 */
export class MultipleOutputs<KO = unknown, VO = unknown> {
  readonly #outputs: SideOutputs;
  readonly #writer = { isClosed: false };

  constructor(context: Context<KO, VO>) {
    if (!(OPEN_OUTPUT in Object(context))) {
      throw new TypeError(
        "MultipleOutputs takes the context of a mock or a driver. Hadoop Streaming has one output only.",
      );
    }
    this.#outputs = context as Context<KO, VO> & SideOutputs;
  }

  /** Writes to a named output. Its name is letters and digits, and not "part". */
  write(name: string, key: unknown, value: unknown, ...extra: []): void {
    const remedy = "To choose the path, call writeToPath(key, value, basePath).";
    checkNothingMore("MultipleOutputs.write()", extra, remedy);
    this.#open("named", name).write(key, value);
  }

  /** Java's `write(key, value, baseOutputPath)`. */
  writeToPath(key: KO, value: VO, basePath: string, ...extra: []): void {
    const remedy = "For a named output, call write(name, key, value).";
    checkNothingMore("MultipleOutputs.writeToPath()", extra, remedy);
    this.#open("path", basePath).write(key, value);
  }

  /** Call it in cleanup(). Otherwise Hadoop leaves the outputs empty. */
  close(): void {
    this.#writer.isClosed = true;
  }

  #open(kind: OutputKind, name: string): ReturnType<SideOutputs[typeof OPEN_OUTPUT]> {
    if (this.#writer.isClosed) {
      throw new Error("This MultipleOutputs is closed. Close it in cleanup().");
    }
    return this.#outputs[OPEN_OUTPUT](kind, checkOutputName(kind, name), this.#writer);
  }
}

export function checkOutputName(kind: OutputKind, name: string): string {
  checkString(name, `The name of a ${kind} output`);
  if (name !== "part" && (kind === "path" || /^[A-Za-z0-9]+$/.test(name))) return name;
  const rule =
    name === "part"
      ? "That name belongs to the job's main output"
      : "It may hold only ASCII letters and digits";
  throw new RangeError(
    `Hadoop does not allow ${JSON.stringify(name)} as the name of a ${kind} output. ${rule}.`,
  );
}
