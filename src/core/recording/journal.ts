import type { Limits } from "../../support/limits";
import { isThenable } from "../../support/thenable";
import { UsageError } from "../../support/usage-error";
import { format } from "../values/format";
import { SIZE } from "../values/memory-meter";
import { Snapshotter } from "../values/snapshot";
import type { CallLog } from "./call-log";
import { Method } from "./method";
import type { Signature } from "./signature";
import type { StubSource } from "./views/sinon";

/** Shared by a mock and those that belong to it. */
export interface Options {
  readonly limits: Limits;
  /** How many calls of our own lie between the job and the mock. */
  readonly framesBetween?: number;
  /** If given, the stubs are made at once, and by this. */
  readonly sinon?: StubSource;
}

/** How to make a mock, and so also another one like it. */
export interface Blueprint {
  /** For messages: "the context". */
  readonly name: string;
  /** Among the children of one mock, those with the same sort and label are the same. */
  readonly sort: "root" | "counter" | "named" | "path";
  readonly label: readonly string[];
  readonly methods: ReadonlyMap<string, Signature>;
  /** Makes what the job is handed, out of `journal.method(name).callable`. */
  build(journal: Journal): object;
}

export function methodsOf(signatures: readonly Signature[]): Blueprint["methods"] {
  return new Map(signatures.map((signature) => [signature.name, signature]));
}

const journals = new WeakMap<object, Journal>();

/** Everything that is known about one mock. */
export class Journal {
  private static count = 0;
  /** Journals are numbered from 1, as they are made. */
  readonly number = ++Journal.count;
  readonly mock: object;
  /** Each is made when it is first needed, since a job may have a great many counters. */
  private readonly methods = new Map<string, Method>();
  /** The mocks that belong to this one: its counters and its side outputs. */
  private children: Map<string, Journal> | undefined;
  readonly snapshotter: Snapshotter;
  /** The mocks of the `during` calls that are under way. They get a copy of each call. */
  private readonly windows: Journal[] = [];
  /** The async work that must be awaited before this mock is read. */
  private readonly running: string[] = [];
  private callCount = 0;
  private firstRejection: Error | undefined;

  constructor(
    readonly blueprint: Blueprint,
    readonly options: Options,
    readonly parent?: Journal,
  ) {
    this.snapshotter = parent?.snapshotter ?? new Snapshotter();
    this.snapshotter.meter.add(parent ? SIZE.mock : 0);
    this.mock = blueprint.build(this);
    journals.set(this.mock, this);
  }

  static get made(): number {
    return Journal.count;
  }

  get name(): string {
    return this.blueprint.name;
  }

  get calls(): number {
    return this.callCount;
  }

  /** The error of the first call that this mock, or one that belongs to it, could not take. The job may have caught it. */
  get rejection(): Error | undefined {
    return this.firstRejection;
  }

  get isWatched(): boolean {
    return this.windows.length > 0 || (this.parent !== undefined && this.parent.isWatched);
  }

  has(name: string): boolean {
    return this.blueprint.methods.has(name);
  }

  method(name: string): Method {
    let method = this.methods.get(name);
    if (!method)
      this.methods.set(name, (method = new Method(this, this.blueprint.methods.get(name)!)));
    return method;
  }

  /** The logs of the methods that may have been called. */
  logs(): CallLog[] {
    return Array.from(this.methods.values(), (method) => method.log);
  }

  /** The logs of the methods that are no queries. */
  interactions(): CallLog[] {
    return this.logs().filter((log) => log.signature.role !== "query");
  }

  findChild(sort: Blueprint["sort"], label: readonly string[]): Journal | undefined {
    return this.children?.get(childKey(sort, label));
  }

  child(blueprint: Blueprint): Journal {
    const key = childKey(blueprint.sort, blueprint.label);
    const child = this.children?.get(key) ?? new Journal(blueprint, this.options, this);
    (this.children ??= new Map()).set(key, child);
    return child;
  }

  /** Those of one sort, or all. */
  childrenOf(sort?: Blueprint["sort"]): Journal[] {
    return [...(this.children?.values() ?? [])].filter(
      (child) => !sort || child.blueprint.sort === sort,
    );
  }

  /** What stands for this mock in each `during` that is under way, on it or on its parent. */
  mirrors(): Journal[] {
    const inParents = this.parent?.windows.map((window) => window.child(this.blueprint));
    return [...this.windows, ...(inParents ?? [])];
  }

  /** A mock like this one, which gets a copy of each call until it is closed. */
  openWindow(): { window: Journal; close: () => void } {
    const window = new Journal(this.blueprint, { limits: this.options.limits });
    this.windows.push(window);
    return { window, close: () => void this.windows.splice(this.windows.indexOf(window), 1) };
  }

  countCall(): void {
    this.callCount++;
  }

  noteRejection(error: Error): void {
    (this.parent ?? this).firstRejection ??= error;
  }

  /** The mock cannot be read until the function that this returns is called. */
  startWork(name: string): () => void {
    this.running.push(name);
    return () => void this.running.splice(this.running.indexOf(name), 1);
  }

  checkSettled(remedy = "Put await before it."): void {
    const work = this.running[0] ?? this.parent?.running[0];
    if (work === undefined) return;
    throw new UsageError(
      `The async ${work} has not finished, so ${this.name} cannot be verified or read yet. ${remedy}`,
    );
  }

  clear(): void {
    this.callCount = 0;
    if (!this.parent) this.snapshotter.meter.reset();
    this.firstRejection = undefined;
    for (const method of this.methods.values()) method.clear();
  }
}

function childKey(sort: string, label: readonly string[]): string {
  return `${sort}${label[0].length}:${label[0]}${label[1] ?? ""}`;
}

export function findJournal(mock: unknown): Journal | undefined {
  return journals.get(mock as object);
}

/** The journal of a mock that is ready to be read. `usage` shows the right call. */
export function journalOf(mock: unknown, usage: string): Journal {
  const journal = findJournal(mock);
  if (journal) {
    journal.checkSettled();
    return journal;
  }
  const given = isThenable(mock)
    ? "a promise (await it first)"
    : typeof mock === "function"
      ? "a function (pass the mock itself, not its method)"
      : format(mock);
  throw new UsageError(
    `This is not a mock: ${given}. Make one with mockContext(), mockEmit() or spy(). Usage: ${usage}`,
  );
}
