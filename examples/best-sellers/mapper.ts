import { readFileSync } from "node:fs";
import { type Context, counterGroup, IntWritable, Mapper, Text } from "mrmock/hadoop";

export const Sale = counterGroup("Sale", ["MALFORMED", "UNKNOWN_PRODUCT"]);

type Out = Context<Text, IntWritable>;

/**
 * Reads lines of `product id, quantity`, and joins them with the names in the cache file. It adds
 * up the quantities itself, and writes one pair for each product when its task ends.
 */
export class SalesMapper extends Mapper<unknown, Text, Text, IntWritable> {
  private readonly names = new Map<string, string>();
  private readonly totals = new Map<string, number>();

  override setup(context: Out): void {
    const [products] = context.getCacheFiles();
    for (const line of readFileSync(products, "utf8").trim().split(/\r?\n/)) {
      const [id, name] = line.split("\t");
      this.names.set(id, name);
    }
  }

  override map(_offset: unknown, line: Text, context: Out): void {
    const sale = /^(\w+),(\d+)$/.exec(line.toString());
    if (!sale) return context.getCounter(Sale.MALFORMED).increment();
    const name = this.names.get(sale[1]);
    if (!name) return context.getCounter(Sale.UNKNOWN_PRODUCT).increment();
    this.totals.set(name, (this.totals.get(name) ?? 0) + Number(sale[2]));
  }

  override cleanup(context: Out): void {
    for (const [name, total] of this.totals) context.write(new Text(name), new IntWritable(total));
  }
}
