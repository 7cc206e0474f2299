const { IntWritable, Text } = require("mrmock/hadoop");

class Link {
  constructor(name = "", isFriend = false) {
    this.name = name;
    this.isFriend = isFriend;
  }
  write(out) {
    out.writeUTF(this.name);
    out.writeBoolean(this.isFriend);
  }
  readFields(input) {
    this.name = input.readUTF();
    this.isFriend = input.readBoolean();
  }
}

const WORDS = Array.from({ length: 1000 }, (_, i) => `word${i}`);

// V8 drops the code that it optimized for a shape when the last such object is collected. The
// collection before each run must not do that, for any library.
globalThis.keptAlive = [new Text(), new IntWritable()];

class Context {
  write() {}
}

const METHODS = [
  ...["write", "getCounter", "getConfiguration", "setStatus", "getStatus", "progress"],
  ...["getInputSplit", "getCacheFiles", "getTaskAttemptID", "getNumReduceTasks"],
];

const jestFn = () => require("jest-mock").fn();

/** For each library, a function that makes a context. Each is loaded only when it is used. */
const contexts = {
  mrmock: () => require("mrmock").mockContext(),
  floor() {
    const [keys, values] = [[], []];
    const write = (key, value) => {
      keys.push(new Text(key));
      values.push(new IntWritable(value.get()));
    };
    return { write };
  },
  "jest.fn": () => ({ write: jestFn() }),
  /** What a test must do to get the right verdict from jest.fn when the job reuses its objects. */
  "jest.fn, cloning"() {
    const record = jestFn();
    return { record, write: (key, value) => record(structuredClone(key), structuredClone(value)) };
  },
  sinon: () => ({ write: require("sinon").createSandbox().stub() }),
  "ts-mockito"() {
    const { instance, mock } = require("ts-mockito");
    const mocked = mock(Context);
    return { mocked, write: instance(mocked).write };
  },
};

/** Each writes `count` pairs, through reused objects as a mapper does. */
const writers = {
  "built-in"(context, count) {
    const [word, one] = [new Text(), new IntWritable(1)];
    for (let i = 0; i < count; i++) {
      word.set(WORDS[i % 1000]);
      context.write(word, one);
    }
  },
  "user's Writable"(context, count) {
    const [word, link] = [new Text("a"), new Link()];
    for (let i = 0; i < count; i++) {
      link.name = WORDS[i % 1000];
      context.write(word, link);
    }
  },
  "plain object"(context, count) {
    for (let i = 0; i < count; i++) context.write("a", { name: WORDS[i % 1000], count: i });
  },
};

/** The n-th of many different keys. */
const keys = {
  Text: (n) => new Text(`word${n}`),
  "user's Writable": (n) => new Link(`word${n}`, true),
  tuple: (n) => [`word${n % 100}`, n],
};

module.exports = { contexts, jestFn, keys, METHODS, WORDS, writers };
