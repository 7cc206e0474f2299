/** Work that yields each promise it must wait for. It is written once, for sync and async jobs. */
export type Steps<T = void> = Generator<PromiseLike<unknown>, T, unknown>;

/** Does the work synchronously for as long as it meets no promise. */
export function perform<T>(steps: Steps<T>): T | Promise<T> {
  const first = steps.next();
  return first.done ? first.value : finish(steps, first);
}

async function finish<T>(steps: Steps<T>, first: ReturnType<Steps<T>["next"]>): Promise<T> {
  let step = first;
  while (!step.done) {
    step = await Promise.resolve(step.value).then(
      (value) => steps.next(value),
      (error) => steps.throw(error),
    );
  }
  return step.value;
}
