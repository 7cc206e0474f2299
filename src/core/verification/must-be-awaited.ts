import type { Site } from "../../support/stack";
import { messageOf } from "../../support/usage";
import { begin, finish, type Pending } from "./pending";

/** A subclass, since `await` does not call the `then` of a plain Promise. */
class Watched<T> extends Promise<T> {
  static override readonly [Symbol.species] = Promise;
  onThen: (() => void) | undefined;

  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.onThen?.();
    return super.then(onValue, onError);
  }
}

/** A promise that fails the test unless the test waits for it to settle. */
export function mustBeAwaited<T>(work: Promise<T>, call: string, site: Site): Promise<T> {
  let isSettled = false;
  let isWatched = false;
  let failureNote = "";
  const pending: Pending = {
    site,
    complaint: (where) =>
      `${call} at ${where} is async, and the test did not await it, so it checked nothing. Put await before it.${failureNote}`,
  };
  begin(pending);
  const watched = new Watched<T>((resolve, reject) => void work.then(resolve, reject));
  const settle = (): void => {
    isSettled = true;
    if (isWatched) finish(pending);
  };
  // This also handles a rejection, which would crash Jest if nobody waits.
  void watched.then(settle, (error) => {
    failureNote = `\nIt failed: ${messageOf(error)}`;
    settle();
  });
  watched.onThen = () => {
    isWatched = true;
    if (isSettled) finish(pending);
  };
  return watched;
}
