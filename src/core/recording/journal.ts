import type { Limits } from "../../support/limits";
import { entryOf } from "../../support/lists";
import type { StubSource } from "../../support/sinon";
import { show, UsageError } from "../../support/usage";
import { SIZE, Snapshotter } from "../values/snapshotter";
import { type Call, CallLog } from "./call-log";
import { isEarlierTest, soleTest, type TestRun } from "./running-test";
import type { Signature } from "./signature";

/** Shared by a mock and those that belong to it. */
export interface Options {
  readonly limits: Limits;
  /** How many calls of our own lie between the job and the mock. */
  readonly framesBetween?: number;
  /** It is the mock of a `during`, which gets no calls of its own. */
  readonly isWindow?: boolean;
  /** If given, the stubs are made at once, and by this. */
  readonly sinon?: StubSource;
}

/** How to make a mock, and so also another one like it. */
export interface Blueprint {
  /** For messages: "the context". */
  readonly name: string;
  /** Among the children of one mock, those with the same category and label are the same. */
  readonly category: "root" | "counter" | "named" | "path";
  readonly label: readonly string[];
  readonly methods: ReadonlyMap<string, MockMethod>;
  /** Makes what the job is handed, out of `methodOf(journal, name).callable`. */
  build(journal: Journal): object;
}

export interface MockMethod extends Signature {
  /**
   * What it does besides being recorded, unless it is stubbed. It is given the normalized
   * arguments.
   */
  readonly defaultBehaviour?: (journal: Journal, ...args: never[]) => unknown;
}

export function methodsOf(signatures: readonly MockMethod[]): Blueprint["methods"] {
  return new Map(signatures.map((signature) => [signature.name, signature]));
}

/** Something async that is calling a mock. */
interface Work {
  readonly name: string;
  /** Whether the running code is part of it, and so may read the mock. */
  readonly isInside?: () => boolean;
  /** What to do for a test that means to verify meanwhile. */
  readonly alternative?: string;
}

const journals = new WeakMap<object, Journal>();

/** Everything that is known about one mock. */
export class Journal {
  static made = 0;
  /** Journals are numbered from 1, as they are made. */
  readonly number = ++Journal.made;
  readonly mock: object;
  /** The number of its calls, and of those on its counters. */
  calls = 0;
  counterCalls = 0;
  /**
   * The error of the first call that this mock, or one that belongs to it, could not take. The job
   * may have caught it.
   */
  rejection: Error | undefined;
  /** Those that methodOf() has made. Each has a history of its own in sinon. */
  readonly methods = new Map<string, { clearHistory(): void }>();
  /** The verifications that wait for a call. */
  readonly listeners: (() => void)[] = [];
  private readonly logsByName = new Map<string, CallLog>();
  /** The mocks that belong to this one: its counters and its side outputs. */
  private readonly children = new Map<string, Journal>();
  readonly snapshotter: Snapshotter;
  /** The mocks of the `during` calls that are under way. They get a copy of each call. */
  private readonly windows: Journal[] = [];
  /** The async work that must be awaited before this mock is read. */
  private readonly running: Work[] = [];
  /** The first test that called a method which is no query. */
  private firstCaller: TestRun | undefined;

  constructor(
    readonly blueprint: Blueprint,
    readonly options: Options,
    readonly parent?: Journal,
  ) {
    this.snapshotter = parent?.snapshotter ?? new Snapshotter();
    this.snapshotter.bytes += parent ? SIZE.mock : 0;
    this.mock = blueprint.build(this);
    journals.set(this.mock, this);
  }

  get name(): string {
    return this.blueprint.name;
  }

  has(name: string): boolean {
    return this.blueprint.methods.has(name);
  }

  log(name: string): CallLog {
    let log = this.logsByName.get(name);
    if (!log) this.logsByName.set(name, (log = new CallLog(this.blueprint.methods.get(name)!)));
    return log;
  }

  record({ name, role }: Signature, call: Call): void {
    this.log(name).add(call);
    if (role !== "query") this.firstCaller ??= soleTest();
  }

  /** The logs of the methods that may have been called. */
  logs(): CallLog[] {
    return [...this.logsByName.values()];
  }

  /** The logs of the methods that are no queries. */
  interactions(): CallLog[] {
    return this.logs().filter((log) => log.signature.role !== "query");
  }

  findChild(category: Blueprint["category"], label: readonly string[]): Journal | undefined {
    return this.children.get(childKey(category, label));
  }

  child(blueprint: Blueprint): Journal {
    const make = (): Journal => new Journal(blueprint, this.options, this);
    return entryOf(this.children, childKey(blueprint.category, blueprint.label), make);
  }

  /** Those of one category, or all. */
  childrenOf(category?: Blueprint["category"]): Journal[] {
    return [...this.children.values()].filter(
      (child) => !category || child.blueprint.category === category,
    );
  }

  /** What stands for this mock in each `during` that is under way, on it or on its parent. */
  mirrors(): readonly Journal[] {
    if (!this.parent?.windows.length) return this.windows;
    return [...this.windows, ...this.parent.windows.map((window) => window.child(this.blueprint))];
  }

  /** A mock like this one, which gets a copy of each call until it is closed. */
  openWindow(): { window: Journal; close: () => void } {
    const window = new Journal(this.blueprint, { limits: this.options.limits, isWindow: true });
    this.windows.push(window);
    return { window, close: () => void this.windows.splice(this.windows.indexOf(window), 1) };
  }

  noteRejection(error: Error): void {
    (this.parent ?? this).rejection ??= error;
  }

  /** The mock cannot be read until the function that this returns is called. */
  startWork(work: Work): () => void {
    this.running.push(work);
    return () => void this.running.splice(this.running.indexOf(work), 1);
  }

  /** Throws unless a verdict on the calls so far would be true of the running test. */
  checkReadable(): void {
    this.checkSettled();
    this.checkNoEarlierCalls();
  }

  checkNoEarlierCalls(): void {
    if (!isEarlierTest(this.firstCaller)) return;
    const mock = this.parent ? "this very mock, and not only on its context," : "it";
    throw new UsageError(
      `This test cannot verify or read ${this.name}: it has calls from an earlier test, ${show(this.firstCaller.test.name)}. ` +
        `Make a new mock in beforeEach, or call clearInvocations() on ${mock} there. The runner's clearAllMocks() does not reach it. ` +
        "If several tests are to verify one run, make that run in beforeAll.",
    );
  }

  checkSettled(remedy = "Put await before it."): void {
    const work = this.unawaitedWork() ?? this.parent?.unawaitedWork();
    if (work === undefined) return;
    const problem = `The async ${work.name} has not finished, so ${this.name} cannot be verified or read yet.`;
    throw new UsageError(`${problem} ${remedy} ${work.alternative ?? ""}`.trim());
  }

  private unawaitedWork(): Work | undefined {
    return this.running.find((work) => !work.isInside?.());
  }

  clear(): void {
    this.calls = 0;
    this.counterCalls = 0;
    if (!this.parent) this.snapshotter.bytes = 0;
    this.rejection = undefined;
    this.firstCaller = undefined;
    this.logsByName.clear();
    for (const method of this.methods.values()) method.clearHistory();
  }
}

/** The length tells the counter ("a", "bc") from ("ab", "c"). */
function childKey(category: string, label: readonly string[]): string {
  return `${category}${label[0].length}:${label[0]}${label[1] ?? ""}`;
}

export function findJournal(mock: unknown): Journal | undefined {
  return journals.get(mock as object);
}
