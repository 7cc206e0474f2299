import { checkJob } from "mrmock";

export const total = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** A reducer that writes what `reduce` makes of a key's values. */
export const reducing = (reduce) => (key, values, context) =>
  context.write(key, reduce([...values]));

export const sum = reducing(total);

/** The error of a check that must fail. */
export const failure = (job, input, options?) =>
  checkJob(job, input, options).then(
    () => Promise.reject(new Error("checkJob passed")),
    (error) => error,
  );
