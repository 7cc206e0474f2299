import { annotate } from "../../support/annotate";
import { UsageError } from "../../support/usage";

// A job may catch the error of a call that was rejected, or make a call when its task is over.
// Drivers, Streaming and NetSuite all use this file to see that neither passes in silence.

type Method<Args extends unknown[], Result> = (...args: Args) => Result;

/** Remembers the first call of a run that was rejected. */
export class Rejections {
  private hasPassed = false;

  /**
   * `failAfterwards` gets an error that comes when the run has passed, and so can no longer fail
   * it. `record` is where the error is kept, if others must see it too.
   */
  constructor(
    private readonly failAfterwards: (error: Error) => void,
    private readonly record: { rejection: Error | undefined } = { rejection: undefined },
  ) {}

  get first(): Error | undefined {
    return this.record.rejection;
  }

  readonly note = (error: Error): void => {
    if (this.hasPassed && !this.first) this.failAfterwards(error);
    this.record.rejection ??= error;
  };

  /** The same method, but what it throws is noted, if that `counts`. */
  watch<Args extends unknown[], Result>(
    method: Method<Args, Result>,
    counts: (error: unknown) => boolean = () => true,
  ): Method<Args, Result> {
    return (...args) => {
      try {
        return method(...args);
      } catch (error) {
        if (counts(error)) this.note(error as Error);
        throw error;
      }
    };
  }

  /** For code that has ended without an error. `catcher` names it: "The mapper". */
  checkNoneCaught(catcher: string): void {
    if (!this.first) return;
    throw annotate(
      this.first,
      `${catcher} caught this error and went on, so its output cannot be trusted.`,
    );
  }

  /** Marks the end of a run that has not failed. */
  pass(): void {
    this.hasPassed = true;
  }
}

/** The time in which one task may call its context. */
export class TaskLife {
  /** Whether the task has called write(), be it on a side output. */
  hasWritten = false;
  private hasEnded = false;

  constructor(private readonly rejections: Rejections) {}

  /** The same method, but a call after the task's end is rejected. */
  untilEnd<Args extends unknown[], Result>(
    name: string,
    method: Method<Args, Result>,
  ): Method<Args, Result> {
    return (...args) => {
      this.hasWritten ||= name === "write";
      return this.hasEnded ? this.rejectLateCall(name) : method(...args);
    };
  }

  end(): void {
    this.hasEnded = true;
  }

  private rejectLateCall(name: string): never {
    const error = new UsageError(
      `${name}() was called after its task had ended, so Hadoop would lose it. ` +
        "Make map or reduce async, and await the work that it starts.",
    );
    this.rejections.note(error);
    throw error;
  }
}
