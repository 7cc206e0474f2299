// Word count as a Streaming job that prints its peak memory.
const { IntWritable, Text } = require("mrmock/hadoop");
const { runStreaming } = require("mrmock/streaming");

const ONE = new IntWritable(1);

runStreaming({
  mapOutputKey: Text,
  mapOutputValue: IntWritable,
  mapper(_offset, line, context) {
    for (const word of line.toString().split(" ")) context.write(new Text(word), ONE);
  },
  reducer(word, counts, context) {
    let sum = 0;
    for (const count of counts) sum += count.get();
    context.write(word, sum);
  },
}).then(() => process.stderr.write(String(process.resourceUsage().maxRSS / 1024)));
