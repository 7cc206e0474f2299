const assert = require("node:assert");
const { IntWritable, MapWritable, Text } = require("mrmock/hadoop");

const jobs = {
  sum: {
    emit: (word, _words, context) => context.write(new Text(word), new IntWritable(1)),
    reducer(word, counts, context) {
      let sum = 0;
      for (const count of counts) sum += count.get();
      context.write(word, new IntWritable(sum));
    },
  },
  stripes: {
    emit(word, words, context) {
      const stripe = new MapWritable();
      for (const other of words) stripe.put(new Text(other), new IntWritable(1));
      context.write(new Text(word), stripe);
    },
    reducer(word, stripes, context) {
      const sums = new MapWritable();
      for (const stripe of stripes) {
        for (const [other, count] of stripe.entrySet()) {
          sums.put(new Text(other), new IntWritable(count.get() + (sums.get(other)?.get() ?? 0)));
        }
      }
      context.write(word, sums);
    },
  },
};

/** Lines of five words. One is blank, and the failing job gives it the words of the line before. */
function check(name, way, count) {
  const { checkJob, MapReduceDriver } = require("mrmock");
  const words = (i) => [1, 3, 7, 11, 13].map((step) => `w${(i * step) % 97}`).join(" ");
  const input = Array.from({ length: count }, (_, i) => [i, i === 637 ? "" : words(i)]);
  const { emit, reducer } = jobs[name];
  class LineMapper {
    words = [];
    map(_key, line, context) {
      if (line || way !== "failing") this.words = line.match(/\w+/g) ?? [];
      for (const word of this.words) emit(word, this.words, context);
    }
  }
  const job = { mapper: LineMapper, reducer, combiner: reducer };
  if (way === "driver") return () => new MapReduceDriver().withJob(job).withAll(input).run();
  if (way === "passing") return () => checkJob(job, input);
  return () => assert.rejects(checkJob(job, input), (error) => error.input.length === 2);
}

module.exports = { check };
