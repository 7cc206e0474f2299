import { type Context, IntWritable, Reducer, type Text } from "mrmock/hadoop";

export class IntSumReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
  private readonly total = new IntWritable();

  override reduce(
    word: Text,
    counts: Iterable<IntWritable>,
    context: Context<Text, IntWritable>,
  ): void {
    let sum = 0;
    for (const count of counts) sum += count.get();
    this.total.set(sum);
    context.write(word, this.total);
  }
}
