import { type Context, IntWritable, Reducer, Text } from "mrmock/hadoop";

type Out = Context<Text, IntWritable>;

/** Keeps the `sellers.top` products that sold most, and writes them when its task ends. */
export class TopReducer extends Reducer<Text, IntWritable> {
  private size = 0;
  private top: { name: Text; total: number }[] = [];

  override setup(context: Out): void {
    this.size = context.getConfiguration().getInt("sellers.top", 10);
  }

  override reduce(name: Text, quantities: Iterable<IntWritable>): void {
    let total = 0;
    for (const quantity of quantities) total += quantity.get();
    // Hadoop reuses the key, so the list needs a copy.
    this.top.push({ name: new Text(name), total });
    this.top = this.top.sort((a, b) => b.total - a.total).slice(0, this.size);
  }

  override cleanup(context: Out): void {
    for (const { name, total } of this.top) context.write(name, new IntWritable(total));
  }
}
