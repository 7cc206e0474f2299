import type { Context } from "../../hadoop/context";
import { annotate, reword } from "../../support/annotate";
import { checkNoExtra } from "../../support/arguments";
import { isThenable } from "../../support/is";
import { openStage, type Role, type Stage } from "./stage";
import type { Steps } from "./steps";

/** A task's input. For a reducer, `value` is the key's values. */
export interface Input {
  /** Moves to the next record, if there is one. */
  advance(): boolean;
  key: unknown;
  value: unknown;
  /** Names the present record, for an error. */
  describe(): string;
}

export type OpenInput = (stage: Stage) => Input;

export type Write = (key: unknown, value: unknown) => void;

/**
 * Runs one task, and returns the last value that its map or reduce returned. As in Hadoop, cleanup
 * runs when a record throws, but not when setup does.
 */
export function* runTask(
  role: Role,
  subject: unknown,
  context: Context,
  openInput: OpenInput,
): Steps<unknown> {
  let stage: Stage;
  try {
    stage = openStage(subject, role, context);
    yield* settle(stage.setup());
  } catch (error) {
    throw annotate(error, `Thrown in the ${role}'s setup.`);
  }

  const input = openInput(stage);
  let failure: Error | undefined;
  let returned: unknown;
  try {
    while (input.advance()) {
      const result = stage.process(input.key, input.value);
      returned = (isThenable(result) ? yield result : result) ?? returned;
    }
  } catch (error) {
    failure = annotate(error, `Thrown in the ${role}, on ${input.describe()}`);
    failure = explainApi(failure, stage);
  }

  try {
    yield* settle(stage.cleanup());
  } catch (error) {
    // The first failure is the cause, and this one most likely its consequence.
    failure ??= annotate(error, `Thrown in the ${role}'s cleanup.`);
  }
  if (failure) throw failure;
  return returned;
}

/**
 * The types allow either API, but only the number of parameters tells which one a function uses.
 */
function explainApi(error: Error, { isOldApi }: Stage): Error {
  if (!error.message.includes(`${isOldApi ? "write" : "collect"} is not a function`)) return error;
  const remedy = isOldApi
    ? "A method with four parameters gets an OutputCollector. Call collect(), or declare three: (key, value, context)."
    : "To get an OutputCollector, declare all four parameters, (key, value, output, reporter), or extend MapReduceBase.";
  return reword(error, `${error.message}\n${remedy}`);
}

function* settle(result: unknown): Steps {
  if (isThenable(result)) yield result;
}

/** The same write(), but it rejects a third argument. */
export function withTwoArguments(write: Write): Write {
  return (key, value, ...extra: []) => {
    checkNoExtra("write()", extra, "It takes a key and a value.");
    write(key, value);
  };
}
