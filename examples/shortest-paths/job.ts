import { type Context, counterGroup, type Text } from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";

// The number of links from the page "home" to each page. A line is a page, and those that it links
// to.

export interface Page {
  distance: number;
  links: string[];
}

export const Paths = counterGroup("Paths", ["SHORTENED"]);

function parse(_offset: unknown, line: Text, context: Context<string, Page>): void {
  const [name, ...links] = line.toString().trim().split(/\s+/);
  if (name) context.write(name, { distance: name === "home" ? 0 : Infinity, links });
}

/** Passes the page on, and offers a distance to each page that it links to. */
export function offer(name: string, page: Page, context: Context<string, Page | number>): void {
  context.write(name, page);
  if (page.distance === Infinity) return;
  for (const link of page.links) context.write(link, page.distance + 1);
}

export function keepShortest(
  name: string,
  values: Iterable<Page | number>,
  context: Context<string, Page>,
): void {
  let page: Page = { distance: Infinity, links: [] };
  let offered = Infinity;
  for (const value of values) {
    if (typeof value === "number") offered = Math.min(offered, value);
    else page = value;
  }
  if (offered < page.distance) context.getCounter(Paths.SHORTENED).increment();
  context.write(name, { ...page, distance: Math.min(offered, page.distance) });
}

function report(name: string, page: Page, context: Context<string, number>): void {
  context.write(name, page.distance);
}

export const start = { mapper: parse } satisfies Job;
export const step = { mapper: offer, reducer: keepShortest, repeats: true } satisfies Job;
export const finish = { mapper: report } satisfies Job;

if (require.main === module) void runStreaming([start, step, finish]);
