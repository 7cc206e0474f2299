import { IntWritable, Text } from "mrmock";

// The pinned messages name the lines of this file.
export function mapWords(_key, line, context) {
  for (const word of line.split(" ")) context.write(new Text(word), new IntWritable(1));
}

export function write(context, key, value) {
  context.write(key, value);
}

export function setStatus(context, status) {
  context.setStatus(status);
}
