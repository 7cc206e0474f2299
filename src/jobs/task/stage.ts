import { inherits, isClass } from "../../core/values/kinds/reflect";
import type { Context, OutputCollector, Reporter } from "../../hadoop/context";
import { checkAmount, type CounterId } from "../../hadoop/counters";
import { MapReduceBase } from "../../hadoop/stages";
import { isObject } from "../../support/is";
import { show, UsageError } from "../../support/usage";

export type Role = "mapper" | "combiner" | "reducer";

/** A mapper or reducer of either API, bound to its context. Each method may return a promise. */
export interface Stage {
  readonly isOldApi: boolean;
  setup(): unknown;
  process(key: unknown, value: unknown): unknown;
  cleanup(): unknown;
}

type StageMethod = (...args: unknown[]) => unknown;
type Methods = Partial<Record<string, StageMethod>>;

function methodNameOf(role: Role): "map" | "reduce" {
  return role === "mapper" ? "map" : "reduce";
}

export function checkStage(subject: unknown, role: Role): StageMethod {
  const method = methodNameOf(role);
  const hasMethod = isObject(subject) && typeof (subject as Methods)[method] === "function";
  if (typeof subject === "function" || (hasMethod && !Array.isArray(subject))) {
    return subject as StageMethod;
  }
  throw new UsageError(
    `The ${role} must be a function, or a class or an object with a ${method}() method, not ${show(subject)}.`,
  );
}

/** A class is built afresh, as it is for each task on a cluster. */
export function openStage(subject: unknown, role: Role, context: Context): Stage {
  const name = methodNameOf(role);
  const instance = instantiate(subject, name);
  checkStage(instance, role);
  const method = instance[name]!;
  if (isGenerator(method)) {
    throw new UsageError(
      `${name}() is a generator, which nothing would run. Call write() instead of yield.`,
    );
  }
  if (method.length !== 4 && !inherits(instance, MapReduceBase)) {
    return {
      isOldApi: false,
      setup: () => instance.setup?.(context),
      process: (key, value) => method.call(instance, key, value, context),
      cleanup: () => instance.cleanup?.(context),
    };
  }
  const output: OutputCollector = { collect: context.write };
  const reporter = reporterOn(context);
  return {
    isOldApi: true,
    setup: () => instance.configure?.(context.getConfiguration()),
    process: (key, value) => method.call(instance, key, value, output, reporter),
    cleanup: () => instance.close?.(),
  };
}

function isGenerator(method: unknown): boolean {
  return Object.prototype.toString.call(method).endsWith("GeneratorFunction]");
}

function instantiate(subject: unknown, method: string): Methods {
  if (typeof subject !== "function") return subject as Methods;
  // From Node 22 on, a generator's prototype inherits map() and reduce() from Iterator.
  const isConstructor =
    isClass(subject) ||
    (!isGenerator(subject) && (subject.prototype as Methods | undefined)?.[method]);
  return isConstructor ? new (subject as new () => Methods)() : ({ [method]: subject } as Methods);
}

function reporterOn(context: Context): Reporter {
  const { getCounter, setStatus, progress, getInputSplit } = context;
  const incrCounter = (...args: unknown[]): void => {
    const amount = checkAmount(args.at(-1));
    getCounter(...(args.slice(0, -1) as CounterId)).increment(amount);
  };
  return { incrCounter, getCounter, setStatus, progress, getInputSplit };
}
