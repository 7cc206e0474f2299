// Builds values from the recipes of recipes.ts. It is JavaScript, so that a Streaming stage can
// load it too.
//
// A shape is [kind, ...parts]. A content fills a shape: for a leaf it is an index into the leaf's
// values.

const { createHash } = require("node:crypto");
const { inspect } = require("node:util");

// 1 and 4 are in every list of numbers, so that a float often stands beside an equal int or long.
const INTS = [1, 4, 0, -7];
const LONGS = [1n, 4n, 0n, 2n ** 62n + 1n];
const FLOATS = [1, 4, 0.1, 2 ** 30, NaN];
const DOUBLES = [1, 4, 0.1, -1e300];
const TEXTS = ["a", "4", "", "\uFEFFé\t😀\n"];
const BYTES = [[1], [], [0, 128, 255]];

/** The values of each built-in Writable that holds no other. */
const BUILT_IN = {
  Text: TEXTS,
  IntWritable: INTS,
  VIntWritable: INTS,
  LongWritable: LONGS,
  VLongWritable: LONGS,
  FloatWritable: FLOATS,
  DoubleWritable: DOUBLES,
  BooleanWritable: [true, false],
  BytesWritable: BYTES,
  NullWritable: [null],
};

/** The values of each way to write a primitive field. */
const RAW = {
  Boolean: [true, false],
  Byte: INTS,
  Short: INTS,
  Int: INTS,
  VInt: INTS,
  Long: LONGS,
  VLong: LONGS,
  Float: FLOATS,
  Double: DOUBLES,
  UTF: TEXTS,
  String: TEXTS,
  Bytes: BYTES,
};

const PRIMITIVE = { string: TEXTS, number: DOUBLES, bigint: LONGS, boolean: [true, false] };

/** For each scale of a Fixed, values that it holds exactly. */
const FIXED = { 2: [1, 4, 0.5], 100: [1, 4, 1.5] };

const LEAVES = {
  builtIn: BUILT_IN,
  subclass: BUILT_IN,
  raw: RAW,
  primitive: PRIMITIVE,
  fixed: FIXED,
};

/** Read alone, it has the wrong scale. */
class Fixed {
  constructor(scale = 1) {
    Object.assign(this, { scale, value: 0 });
  }
  write(out) {
    out.writeInt(this.value * this.scale);
  }
  readFields(input) {
    this.value = input.readInt() / this.scale;
  }
}

/** It cannot be read alone. */
class Pair {
  constructor(f0, f1) {
    Object.assign(this, { f0, f1 });
  }
  write(out) {
    for (const part of [this.f0, this.f1]) part.write(out);
  }
  readFields(input) {
    for (const part of [this.f0, this.f1]) part.readFields(input);
  }
}

/** For each kind of Writable that extends a collection: that collection's kind, and its class. */
const HEIRS = { listHeir: ["list", Array], SetHeir: ["Set", Set], MapHeir: ["Map", Map] };

function fill(collection, members) {
  if (Array.isArray(collection)) collection.length = 0;
  else collection.clear();
  for (const member of members) {
    if (collection instanceof Map) collection.set(...member);
    else (collection.push ?? collection.add).call(collection, member);
  }
  return collection;
}

const named = (parts) => Object.fromEntries(parts.map((part, at) => [`f${at}`, part]));

/** All that is in a value, as a text. It shares no code with the product. */
const dump = (value) =>
  inspect(value, {
    depth: null,
    sorted: true,
    customInspect: false,
    compact: true,
    breakLength: Infinity,
  });

/** `h` is the package. */
function builderFor(h) {
  const classes = new Map();

  /** The class of a Writable's shape. Equal shapes share it. */
  function classOf(shape) {
    const [kind, name] = shape;
    if (kind === "builtIn") return h[name];
    // A process that only reads a map must know the classes of its members too.
    if (kind === "MapWritable" || kind === "mapSubclass") shape.slice(1).forEach(classOf);
    if (kind === "ArrayWritable" || kind === "MapWritable") return h[kind];
    const id = createHash("sha1").update(JSON.stringify(shape)).digest("hex").slice(0, 10);
    if (!classes.has(id)) {
      classes.set(id, Object.defineProperty(declare(shape), "name", { value: `${kind}_${id}` }));
      h.MapWritable.register(classes.get(id));
    }
    return classes.get(id);
  }

  function declare([kind, ...parts]) {
    if (kind === "subclass") return class extends h[parts[0]] {};
    if (kind === "mapSubclass") return class extends h.MapWritable {};
    if (kind === "arraySubclass") {
      return class extends h.ArrayWritable {
        constructor() {
          super(classOf(parts[0]));
        }
      };
    }
    if (kind in HEIRS) {
      const [plain, Base] = HEIRS[kind];
      return class extends Base {
        label = "a field beside the content";
        write(out) {
          write([plain, ...parts], this, out);
        }
        readFields(input) {
          fill(this, read([plain, ...parts], input));
        }
      };
    }
    // An heir has its last field, and inherits the others.
    const inherited = kind === "heir" ? parts.slice(0, -1) : [];
    const fields = Object.entries(named(parts)).slice(inherited.length);
    return class extends (kind === "heir" ? classOf(["bean", ...inherited]) : class {}) {
      constructor() {
        super();
        for (const [name, field] of fields) this[name] = blank(field);
      }
      write(out) {
        super.write?.(out);
        for (const [name, field] of fields) write(field, this[name], out);
      }
      readFields(input) {
        super.readFields?.(input);
        for (const [name, field] of fields) this[name] = read(field, input, this[name]);
      }
    };
  }

  /** What a field holds before it is read. A Writable is there already, and is filled in place. */
  function blank(shape) {
    const [kind, ...parts] = shape;
    if (["raw", "list", "Set", "Map", "object", "optional"].includes(kind)) return null;
    if (kind === "fixed") return new Fixed(Number(parts[0]));
    if (kind === "pair") return new Pair(...parts.map(blank));
    if (parts[0] === "NullWritable") return h.NullWritable.get();
    return kind === "ArrayWritable"
      ? new h.ArrayWritable(classOf(parts[0]))
      : new (classOf(shape))();
  }

  function write([kind, ...parts], value, out) {
    const [first, second] = parts;
    switch (kind) {
      case "raw":
        if (first.startsWith("V")) return h.WritableUtils[`write${first}`](out, value);
        if (first === "String") return h.Text.writeString(out, value);
        if (first !== "Bytes") return out[`write${first}`](value);
        out.writeInt(value.length);
        return out.write(value);
      case "optional":
        out.writeBoolean(value !== null);
        return value !== null && write(first, value, out);
      case "object":
        return parts.forEach((part, at) => write(part, value[`f${at}`], out));
      case "list":
      case "Set":
        out.writeInt([...value].length);
        return value.forEach((item) => write(first, item, out));
      case "Map":
        out.writeInt(value.size);
        return value.forEach((item, key) => [write(first, key, out), write(second, item, out)]);
      default:
        return value.write(out);
    }
  }

  function read(shape, input, target = blank(shape)) {
    const [kind, ...parts] = shape;
    const [first, second] = parts;
    const many = (readOne) => Array.from({ length: input.readInt() }, readOne);
    switch (kind) {
      case "raw":
        if (first.startsWith("V")) return h.WritableUtils[`read${first}`](input);
        if (first === "String") return h.Text.readString(input);
        if (first !== "Bytes") return input[`read${first}`]();
        return Buffer.from(many(() => input.readUnsignedByte()));
      case "optional":
        return input.readBoolean() ? read(first, input) : null;
      case "object":
        return named(parts.map((part) => read(part, input)));
      case "list":
        return many(() => read(first, input));
      case "Set":
        return new Set(many(() => read(first, input)));
      case "Map":
        return new Map(many(() => [read(first, input), read(second, input)]));
      default:
        target.readFields(input);
        return target;
    }
  }

  /**
   * A new value. `style` may have:
   * - `isReversed`: maps and sets are filled backwards.
   * - `isRounded`: a float field is as it is read back.
   * - `forBean`: it is spelled with plain values, and this gets the fields of each of the user's
   * Writables.
   */
  function build(shape, content, style = {}) {
    const [kind, ...parts] = shape;
    const [first, second] = parts;
    const inner = (part, itsContent) => build(part, itsContent, style);
    const inTurn = (list) => (style.isReversed ? list.toReversed() : list);
    const items = () => content.map((item) => inner(first, item));
    const entries = () => inTurn(content.map(([k, v]) => [inner(first, k), inner(second, v)]));
    const fields = () => named(parts.map((part, at) => inner(part, content[at])));
    switch (kind) {
      case "builtIn":
      case "subclass":
      case "raw":
      case "primitive":
        return buildLeaf(shape, LEAVES[kind][first][content], style);
      case "fixed": {
        const all = { scale: Number(first), value: FIXED[first][content] };
        return style.forBean ? style.forBean(all) : Object.assign(blank(shape), all);
      }
      case "listHeir":
      case "SetHeir":
      case "MapHeir": {
        // No literal stands for one.
        const whole = { ...style, forBean: undefined };
        return fill(blank(shape), build([HEIRS[kind][0], ...parts], content, whole));
      }
      case "optional":
        return content.length === 0 ? null : items()[0];
      case "object":
        return fields();
      case "list":
        return items();
      case "Set":
        return new Set(inTurn(items()));
      case "Map":
        return new Map(entries());
      case "ArrayWritable":
      case "arraySubclass": {
        if (style.forBean) return items();
        const array = blank(shape);
        array.set(items());
        return array;
      }
      case "MapWritable":
      case "mapSubclass": {
        if (style.forBean) return new Map(entries());
        const map = blank(shape);
        for (const [key, value] of entries()) map.put(key, value);
        return map;
      }
      default:
        return style.forBean ? style.forBean(fields()) : Object.assign(blank(shape), fields());
    }
  }

  function buildLeaf(shape, listed, { forBean, isRounded }) {
    const [kind, name] = shape;
    const value = Array.isArray(listed) ? Buffer.from(listed) : listed;
    if (kind === "primitive") return value;
    if (forBean)
      return Number.isSafeInteger(Number(value)) && /Long/.test(name) ? Number(value) : value;
    if (kind === "raw") return isRounded && name === "Float" ? Math.fround(value) : value;
    return value === null ? h.NullWritable.get() : new (classOf(shape))(value);
  }

  return { build, classOf };
}

module.exports = { builderFor, dump, LEAVES };
