import { type Context, IntWritable, Mapper, Text } from "mrmock/hadoop";

const ONE = new IntWritable(1);

/** Writes (word, 1) for each word of a line, through one reused Text as Hadoop code does. */
export class TokenizerMapper extends Mapper<unknown, Text, Text, IntWritable> {
  private readonly word = new Text();

  override map(_offset: unknown, line: Text, context: Context<Text, IntWritable>): void {
    for (const token of line.toString().match(/\S+/g) ?? []) {
      this.word.set(token);
      context.write(this.word, ONE);
    }
  }
}
