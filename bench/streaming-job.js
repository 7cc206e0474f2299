// Usage: node streaming-job.js STAGE JOB. Runs a stage, and prints its CPU time and peak memory.
const { createInterface } = require("node:readline");

/** Word count as one would write it without a library. */
async function byHand(stage) {
  let output = "";
  const print = (line) => {
    output += line;
    if (output.length < 65536) return;
    process.stdout.write(output);
    output = "";
  };
  let word;
  let sum = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (stage === "map") {
      for (const token of line.split(" ")) print(`${token}\t1\n`);
      continue;
    }
    const [key, count] = line.split("\t");
    if (key !== word && word !== undefined) print(`${word}\t${sum}\n`);
    sum = (key === word ? sum : 0) + Number(count);
    word = key;
  }
  if (word !== undefined) print(`${word}\t${sum}\n`);
  process.stdout.write(output);
}

/** A word, and its place in its line. */
class Occurrence {
  constructor(word = "", place = 0) {
    this.word = word;
    this.place = place;
  }

  write(out) {
    out.writeUTF(this.word);
    out.writeInt(this.place);
  }

  readFields(input) {
    this.word = input.readUTF();
    this.place = input.readInt();
  }
}

/** Counts the keys that `keyFor` makes of each word and its place. */
function count(keyFor, settings) {
  const { IntWritable } = require("mrmock/hadoop");
  const one = new IntWritable(1);
  return require("mrmock/streaming").runStreaming({
    ...settings,
    mapOutputValue: IntWritable,
    mapper(_offset, line, context) {
      const words = line.toString().split(" ");
      words.forEach((word, place) => context.write(keyFor(word, place), one));
    },
    reducer(key, counts, context) {
      let sum = 0;
      for (const count of counts) sum += count.get();
      context.write(key, new IntWritable(sum));
    },
  });
}

const jobs = {
  "by hand": byHand,
  "Text keys"() {
    const { Text } = require("mrmock/hadoop");
    return count((word) => new Text(word), { mapOutputKey: Text });
  },
  "array keys": () => count((word, place) => [word, place]),
  "a user's Writable and a comparator": () =>
    count((word, place) => new Occurrence(word, place), {
      mapOutputKey: Occurrence,
      keyOrderComparator: (a, b) =>
        a.word < b.word ? -1 : a.word > b.word ? 1 : b.place - a.place,
    }),
};

const [stage, job] = process.argv.slice(2);
jobs[job](stage).then(() => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { seconds: (userCPUTime + systemCPUTime) / 1e6, mib: maxRSS / 1024 };
  process.stderr.write(`\n${JSON.stringify(usage)}`);
});
