import { type Context, counterGroup, IntWritable, Mapper, Text } from "mrmock/hadoop";

export const Word = counterGroup("Word", ["WITH_SPECIAL_CHARACTER", "WITHOUT_SPECIAL_CHARACTER"]);

const ONE = new IntWritable(1);

/** Word count that also counts the words with anything but letters and digits in them. */
export class CountingMapper extends Mapper<unknown, Text, Text, IntWritable> {
  private readonly word = new Text();

  override map(_offset: unknown, line: Text, context: Context<Text, IntWritable>): void {
    for (const token of line.toString().match(/\S+/g) ?? []) {
      const isPlain = /^[\p{L}\p{Nd}]+$/u.test(token);
      const counter = isPlain ? Word.WITHOUT_SPECIAL_CHARACTER : Word.WITH_SPECIAL_CHARACTER;
      context.getCounter(counter).increment(1);
      this.word.set(token);
      context.write(this.word, ONE);
    }
  }
}
