import { IntWritable, MapReduceBase, Text } from "mrmock";
import { FriendCountBean } from "../../examples/friend-count/friend-count-bean";
import { temporaryFiles } from "../support/helpers";
import {
  driverFor,
  list,
  OldMapper,
  OldMax,
  outcomeOf,
  recordedOutcome,
  sum,
  words,
} from "./recorded-jobs";
import { vectors } from "./vectors";

const save = temporaryFiles();

class Pair {
  constructor(
    public name = "",
    public number = 0,
  ) {}
  write(out) {
    out.writeUTF(this.name);
    out.writeInt(this.number);
  }
  readFields(input) {
    this.name = input.readUTF();
    this.number = input.readInt();
  }
  compareTo(other) {
    return byName(this, other) || this.number - other.number;
  }
  toString() {
    return `${this.name}:${this.number}`;
  }
}

const byName = (a, b) => a.name.localeCompare(b.name);

function pairs(_offset, line, context) {
  const [name, number] = line.toString().split(" ");
  context.write(new Pair(name, Number(number)), new IntWritable(Number(number)));
}

function temperatures(_offset, value, context) {
  const line = value.toString();
  const temperature = Number(line.slice(87, 92));
  const count = (name) => context.getCounter("recorder.Fixtures$Reading", name).increment(1);
  if (temperature === 9999) count("MISSING");
  else if (!"01459".includes(line[92])) count("BAD_QUALITY");
  else context.write(new Text(line.slice(15, 19)), new IntWritable(temperature));
}

function friends(_offset, line, context) {
  const fields = line.toString().replace(/\t+$/, "").split("\t");
  if (fields.length !== 2) return context.getCounter("friends", "malformed").increment(1);
  const people = fields.join().replace(/,+$/, "").split(",");
  for (const [i, a] of people.entries()) {
    for (const [j, b] of people.entries()) {
      if (i !== j) context.write(new Text(a), new FriendCountBean(b, i === 0 || j === 0));
    }
  }
}

function countFriends(user, values, context) {
  const beans = Array.from(values, (bean: FriendCountBean) => ({ ...bean }));
  const direct = beans.filter((bean) => bean.isFriend).length;
  const names = [...new Set(beans.map((bean) => bean.name))].sort();
  context.write(user, `${direct} ${beans.length - direct} ${names}`);
}

class OldPairs extends OldMapper {
  key(name, number) {
    return new Pair(name, number);
  }
}

class OldWatch extends MapReduceBase {
  reduce(key, values, output) {
    const kept: unknown[] = [];
    for (const value of values) {
      kept.push(value);
      output.collect("value", `${key} ${value}`);
    }
    output.collect("after", `${key} ${list(kept)}`);
  }
}

const grouped = (reducer) => (job) => job(pairs, reducer).withKeyGroupingComparator(byName);

const jobs = {
  "word count": (job) => job(words, sum),
  "word count with combiner": (job) => job(words, sum, sum),
  "hash partitioner": (job) => job(words, sum),
  "custom partitioner": (job) =>
    job(words, sum).withPartitioner((key, _, n) => key.getLength() % n),
  "map only": (job) => job(words, sum),
  "max temperature": (job) => job(temperatures, OldMax),
  "friend count": (job) => job(friends, countFriends),
  "secondary sort": grouped((key, values, context) => {
    context.write("before", key);
    for (const value of values) context.write("value", `${key} ${value}`);
    context.write("after", key);
  }),
  "kept references": grouped((key, values, context) => context.write(key.name, list([...values]))),
  "iterates twice": grouped((key, values, context) =>
    context.write(key, `${[...values].length} ${[...values].length}`),
  ),
  "stops early": grouped((key, [first], context) => context.write(key, first)),
  "old api max": (job) => job(OldMapper, OldMax),
  "old api secondary sort": (job) => job(OldPairs, OldWatch).withKeyGroupingComparator(byName),
};

test.each(vectors("jobs"))("$name gives Hadoop's output and counters", (row) => {
  const driver = jobs[row.name]((mapper, reducer, combiner) =>
    driverFor(row, save, mapper, reducer, combiner),
  );
  expect(outcomeOf(driver)).toEqual(recordedOutcome(row));
});
