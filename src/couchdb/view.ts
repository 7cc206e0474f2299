import { field } from "../core/values/kinds/reflect";
import type { Pair } from "../hadoop/context";
import { checkOptions } from "../support/arguments";
import { isFunction, isObject } from "../support/is";
import { show, UsageError } from "../support/usage";
import { builtInName, checkTakes } from "./built-in";
import { type Library, Sandbox } from "./sandbox";

/** A view as in a design document. Each function may be its source text. */
export interface ViewDefinition<Doc = never, Keys = never, Values = never> {
  /** Is called for each document, and calls the global `emit`. */
  map: string | ((doc: Doc) => unknown);
  /** Is called for rows, and in a rereduce for its own results. */
  reduce?: string | ((keys: Keys, values: Values, rereduce: boolean) => unknown);
  /** What `require("views/lib/name")` loads in the map. */
  lib?: Library;
  /** Such as `collation`. They concern queries, so they have no effect here. */
  options?: object;
}

const isSource = (value: unknown): boolean => typeof value === "string" || isFunction(value);
const FIELDS = { map: isSource, reduce: isSource, lib: isObject, options: isObject };

/**
 * Runs a view's functions as CouchDB does: from their source text, with CouchDB's globals and no
 * others.
 * @example
 * couchView({ map: "function (doc) { emit(doc.city, 1); }" }).map({ city: "Oslo" }, emit);
 * verify(emit).emit("Oslo", 1);
 */
export function couchView<Doc = Record<string, unknown>, Keys = Pair[], Values = number[]>(
  definition: ViewDefinition<Doc, Keys, Values>,
): CouchView {
  return new CouchView(checkOptions<ViewDefinition>("A view", definition, FIELDS, "field"));
}

/** What `couchView` returns. */
export class CouchView {
  private rows: Pair[] = [];
  private readonly mapper: Sandbox;
  private readonly runMap: (doc: unknown) => unknown;
  /** Or, if there is nothing to run, the reason. */
  private readonly reducer: Sandbox | string;
  private readonly builtIn: string | undefined;

  /** @internal */
  constructor({ map, reduce, lib = {} }: ViewDefinition) {
    if (map === undefined) throw new UsageError("A view needs a map: couchView({ map, reduce }).");
    this.mapper = new Sandbox("map", map, {
      emit: (key: unknown, value: unknown) => void this.rows.push([key, withoutError(value)]),
      require: (name: string) => this.mapper.requireIn("", { views: { lib } })(name),
    });
    this.runMap = this.mapper.compile();
    this.builtIn = builtInName(reduce);
    if (reduce === undefined) {
      this.reducer = "The view has only a map";
    } else if (this.builtIn) {
      this.reducer = `${this.builtIn} is a built-in reduce`;
    } else {
      this.reducer = new Sandbox("reduce", reduce, { emit() {} });
      // A reduce that does not compile is refused at once.
      this.reducer.compile();
    }
  }

  /**
   * Maps a frozen copy of the document, and then passes each row to `emit` as JSON has it. It
   * throws for a value that the view's `_sum` or `_stats` cannot take.
   */
  map(doc: object, emit: (key: never, value: never) => unknown): void {
    if (!isObject(doc) || Array.isArray(doc) || !isFunction(emit)) {
      throw new UsageError("The view's map takes one document and an emit function.");
    }
    const { _id: id, _deleted } = doc as { _id?: unknown; _deleted?: unknown };
    if (_deleted === true || String(id).startsWith("_design/")) return;
    this.rows = [];
    const document = show(id ?? doc);
    const json = this.mapper.attempt(`threw on the document ${document}`, () => {
      const { mapper, runMap } = this;
      runMap(mapper.copyIn(doc, (_name, part) => Object.freeze(part)));
      return JSON.stringify(this.rows);
    });
    const rows = JSON.parse(json) as Pair<never, never>[];
    if (this.builtIn) for (const [, value] of rows) checkTakes(this.builtIn, value, document);
    for (const [key, value] of rows) emit(key, value);
  }

  /** `keys` has a `[key, id]` for each value, and is null in a rereduce. */
  reduce(keys: readonly unknown[] | null, values: readonly unknown[], rereduce = false): unknown {
    const reducer = this.ownReducer();
    const args = [keys, values, rereduce];
    if (!Array.isArray(values)) throw new UsageError("The view's reduce takes (keys, values).");
    const output = reducer.attempt(`threw on the values ${show(values)}`, () =>
      JSON.stringify([reducer.compile()(...(reducer.copyIn(args) as unknown[]))]),
    );
    if (output.length <= Math.max(5000, JSON.stringify(args).length / 2)) {
      return (JSON.parse(output) as unknown[])[0];
    }
    throw new Error(
      "reduce_overflow_error: the view's reduce returned over 5,000 characters, and over half of its input.",
    );
  }

  /** @internal */
  ownReducer(): Sandbox {
    if (typeof this.reducer !== "string") return this.reducer;
    throw new UsageError(`${this.reducer}, so there is no reduce of yours to run or check.`);
  }
}

/** CouchDB knows an error by its fields. */
function withoutError(value: unknown): unknown {
  const isError = isObject(value) && ["name", "message", "stack"].every((name) => name in value);
  return isError ? { error: field(value, "name"), message: field(value, "message") } : value;
}
