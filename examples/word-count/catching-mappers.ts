import { type Context, IntWritable, Text } from "mrmock/hadoop";

const ONE = new IntWritable(1);

/** Faulty: it loses the pair of a write that fails. */
export function swallowingMapper(
  _key: unknown,
  line: Text,
  context: Context<Text, IntWritable>,
): void {
  for (const word of line.toString().split(" ")) {
    try {
      context.write(new Text(word), ONE);
    } catch {
      context.setStatus(`could not write ${word}`);
    }
  }
}

/** Tries each write a second time. */
export function retryingMapper(
  _key: unknown,
  line: Text,
  context: Context<Text, IntWritable>,
): void {
  for (const word of line.toString().split(" ")) {
    try {
      context.write(new Text(word), ONE);
    } catch {
      context.write(new Text(word), ONE);
    }
  }
}
