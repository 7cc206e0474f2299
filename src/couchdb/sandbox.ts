import { posix } from "node:path";
import { compileFunction, createContext, runInContext, runInNewContext, Script } from "node:vm";
import { field } from "../core/values/kinds/reflect";
import type { AnyFunction } from "../core/values/tree";
import { isFunction } from "../support/is";
import { messageOf, show, UsageError } from "../support/usage";

/** A design document's `views.lib`: CommonJS text, in folders. */
export interface Library {
  readonly [name: string]: string | Library;
}

type Global = typeof globalThis;
type Compiled = (...args: unknown[]) => unknown;

const HELPERS = {
  sum: (values?: number[]) => Object.values(values ?? []).reduce((a, b) => a + b, 0),
  isArray: Array.isArray,
  toJSON: (value: unknown) => JSON.stringify(value),
  log(): void {},
};

/** One function of a view, in a realm of its own that has CouchDB's globals and none of Node's. */
export class Sandbox {
  private readonly context = createContext();
  private readonly global = runInContext("delete this.console; this", this.context) as Global;
  /**
   * CouchDB's JSON belongs to another realm, so what it parses is no `instanceof` the function's
   * Array.
   */
  private readonly json = runInNewContext("JSON") as JSON;
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly program: string;

  constructor(
    private readonly name: string,
    private readonly source: string | AnyFunction,
    private readonly globals: object = {},
  ) {
    const readings = readingsOf(source);
    this.program = readings.find(compiles) ?? readings.at(-1)!;
    Object.assign(globals, HELPERS, { JSON: this.json }, coverageCounters(String(source)));
  }

  /** The function, with none of the variables that an earlier one has left. */
  compile(): Compiled {
    const { global, globals } = this;
    for (const name of Object.keys(global)) Reflect.deleteProperty(global, name);
    // Unlike a script, eval can declare a `const` a second time.
    const run = (): unknown => Object.assign(global, globals).eval(this.program);
    const result = this.attempt("does not compile", run, UsageError);
    if (isFunction(result)) return result as Compiled;
    throw new UsageError(
      `The text of the view's ${this.name} must end with a nameless function: "function (...) { ... }". ` +
        'CouchDB refuses a named one, and "var name = function". ' +
        `For a named one, as PouchDB allows, put it in parentheses: "(function ${this.name}(...) { ... })".`,
    );
  }

  /**
   * CouchDB would log an error and go on. A test must not. `problem` completes "The view's map
   * ...".
   */
  attempt<T>(problem: string, action: () => T, Class: typeof UsageError | typeof Error = Error): T {
    try {
      return action();
    } catch (cause) {
      const message = `The view's ${this.name} ${problem}: ${messageOf(cause)}`;
      if (field(cause ?? {}, "name") !== "ReferenceError") throw new Class(message, { cause });
      const reason =
        "It runs from its source text, with CouchDB's globals and no closure or import.";
      const remedy = remedyForMissingName(String(this.source));
      throw new UsageError(`${message}\n${reason} ${remedy}`, { cause });
    }
  }

  /** A copy through JSON, as CouchDB hands it to the function. */
  copyIn(value: unknown, reviver?: (name: string, part: unknown) => unknown): unknown {
    return this.json.parse(JSON.stringify(value), reviver);
  }

  /** The require() of a module in this folder of the design document. */
  requireIn(folder: string, root: object): (name: string) => unknown {
    return (name) => {
      if (folder === "" && name.startsWith(".")) {
        throw new Error(
          `Only a module can require a relative path, and not a map: ${show(name)}. Write require("views/lib/name").`,
        );
      }
      const path = posix.join(name.startsWith(".") ? folder : "", name);
      if (this.modules.has(path)) return this.modules.get(path)!.exports;
      const text = path.split("/").reduce<unknown>((at, part) => field(at ?? {}, part), root);
      if (typeof text !== "string") throw new Error(`The view's lib has no module ${show(name)}.`);
      const options = { parsingContext: this.context };
      const run = compileFunction(text, ["module", "exports", "require"], options) as Compiled;
      const module = { exports: this.copyIn({}) };
      this.modules.set(path, module);
      run(module, module.exports, this.requireIn(posix.dirname(path), root));
      return module.exports;
    };
  }
}

/**
 * A function's own text is an expression or a method. In a program, a nameless function must be
 * made an expression.
 */
function readingsOf(source: string | AnyFunction): string[] {
  const text = String(source);
  if (isFunction(source)) return [`Object.values({ ${text} })[0]`, `(${text})`];
  const starts = [...text.matchAll(/(?=function\s*\()(?<=(^|[;}/\n])\s*)/g)].reverse();
  return [text, ...starts.map(({ index }) => `${text.slice(0, index)};0, ${text.slice(index)}`)];
}

function compiles(program: string): boolean {
  try {
    return Boolean(new Script(program));
  } catch {
    return false;
  }
}

/** Istanbul adds statements such as `cov_1x().b[0][1]++` to a function. Here they count nothing. */
function coverageCounters(source: string): object {
  const counters = { f: [], s: [], b: new Proxy({}, { get: () => [] }) };
  const names = source.match(/\bcov_\w+(?=\(\))/g) ?? [];
  return Object.fromEntries(names.map((name) => [name, () => counters]));
}

/** For a function that has used a name which the sandbox lacks. */
function remedyForMissingName(source: string): string {
  // A compiler turns an imported emit into a member of its module: ctx_1.emit.
  if (/\.emit\b/.test(source)) {
    return "Do not import emit. For its type, write: declare function emit(key: unknown, value?: unknown): void;";
  }
  if (/\/\/\s*!(code|json)\b/.test(source)) {
    return "A macro such as // !code belongs to your upload tool. Pass the view as that tool builds it.";
  }
  return "Declare what it needs inside it.";
}
