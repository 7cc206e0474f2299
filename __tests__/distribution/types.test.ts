import { consumer, TSCONFIG } from "../support/consumer";

const PRELUDE = `
import * as m from "mrmock";
import { any, type Context, IntWritable, LongWritable, Mapper, mockContext, Reducer, Text, verify } from "mrmock";
import { runStreaming } from "mrmock/streaming";
import sinon from "sinon";
class Words extends Mapper<unknown, Text, Text, IntWritable> {
  override map(_key: unknown, _line: Text, _context: Context<Text, IntWritable>): void {}
}
class Short extends Mapper<LongWritable, Text, Text, IntWritable> { override map(): void {} }
class Sum extends Reducer<Text, IntWritable, Text, LongWritable> {}
class Combine extends Reducer<Text, IntWritable> {}
class OfLongs extends Reducer<Text, LongWritable, Text, Text> {}
class Swap extends Mapper<Text, LongWritable, Text, LongWritable> {}
class Old extends m.MapReduceBase {
  map(_key: unknown, _line: Text, _output: m.OutputCollector<Text, IntWritable>, _reporter: m.Reporter) {}
}
const bare = (_key: null, _line: string, _context: Context<[string, number], { n: number | null }>) => {};
const slow = async (_key: null, _line: Text, _context: Context<Text, IntWritable>) => {};
const context = mockContext(new Words());
interface Own { id: string; send(key: string, n: number): void; log(text: string, more?: object): void }
declare const own: Own;
const [emit, spied] = [m.mockEmit<string, number>(), m.spy({ write(_key: string, _n: number) {}, lookup: () => "a" })];
class SlowSetup extends Words { override async setup() {} }
class SlowEnd extends Sum { override async cleanup() {} }
const visits = mockContext<{ page: Text; seconds: number; other: Date }, number>();
const [text, one, Word] = [new Text("a"), new IntWritable(1), m.counterGroup("Word", ["A"])];
`;

const COMPILES = `
verify(visits).write(m.having({ seconds: m.not(undefined) }), 1);
m.mockEmit<string, number>({ async: true }) satisfies (key: string, value: number) => Promise<void>;
verify(m.mockEmit<{ day: number; toString(): string; valueOf(): number }, number>()).emit(m.having({ day: 0 }), 1);
new Words().map(null, text, context);
new Old().map(null, text, m.mockOutputCollector(Old), m.mockReporter());
new Words().map(null, text, mockContext<Text, IntWritable>({ inputPath: "a" }));
new Words().map(null, text, mockContext());
verify(context).times(2).write(text, one);
verify(context, m.never()).write("a", 1);
verify(context).write(any(Text), any());
verify(context).write(m.matches(/a/), m.allOf(m.greaterThan(0), m.not(2), m.closeTo(1)));
verify(context).write(m.argThat((key) => key.getLength() > 0), m.anyOf(1, one));
verify(context).write(m.captor<Text>().capture(), m.eq(1));
verify(context).write(sinon.match.any, expect.any(IntWritable));
verify(context).getCounter(Word.A);
verify(context.getCounter("g", "n")).increment(m.greaterThan(0));
verify(m.mockReporter()).incrCounter(Word.A, 1);
verify(mockContext(bare)).write(["a", any()], { n: m.lessThan(2) });
verify(mockContext(Sum)).write("a", 1n);
verify(mockContext<m.NullWritable, m.ArrayWritable<Text>>()).write(null, ["a", any()]);
verify(visits).write(m.having({ page: "/", seconds: m.greaterThan(0) }), 1);
verify(mockContext()).write(m.having({ page: "/" }), 1);
verify(mockContext()).write(m.matches("a"), any(Text));
verify(m.namedOutput(context, "x")).write(1, 2);
m.inOrder(context, m.mockReporter()).verify(context).calls(1).write("a", 1);
m.verifyWrites(context, [["a", 1], [any(), m.argThat((n) => n.get() > 0)]]);
m.verifyFrequencies(context, new Map([["a", 1]]));
m.verifyCounter(m.mockReporter(), Word.A, 1);
m.emissions(context).countByKey() satisfies Map<string, number>;
m.emissions(m.mockOutputCollector(new Old())).values("a") satisfies IntWritable[];
verify(m.during(context, () => {})).write("a", 1);
m.during(context, async () => {}) satisfies Promise<typeof context>;
emit satisfies (key: string, value: number) => void;
verify(emit).times(2).emit("a", m.greaterThan(0));
m.emissions(emit).plain() satisfies [string, number][];
m.emissions(context).plain() satisfies [string, number][];
m.emissions(spied).pairs() satisfies [string, number][];
spied.lookup.returns("b");
context.write.withArgs("bad").throws();
context.write.withArgs(m.matches(/a/), m.greaterThan(1)).throws();
context.write.withArgs(text, sinon.match.any).onFirstCall().throws();
emit.withArgs(any(), 1).throws();
spied.write.withArgs(m.matches("a")).throws();
verify(emit).timeout(9).times(2).emit("a", 1) satisfies Promise<void>;
verify(emit).description("a").after(9).never().emit("a", 1) satisfies Promise<void>;
verify(emit, m.timeout(9).times(2).description("a")).emit("a", 1) satisfies Promise<void>;
verify(emit, m.after(9).never()).emit("a", 1) satisfies Promise<void>;
m.inOrder(emit).verify(emit, m.timeout(9)).emit("a", 1) satisfies Promise<void>;
verify(emit, m.description("a")).emit("a", 1) satisfies void;
verify(emit).times(2).description("a").emit("a", 1) satisfies void;
verify(context).write(m.assertArg((key) => expect(key.getLength()).toBe(1)), 1);
verify(mockContext<string, number[]>()).write("a", m.inAnyOrder([2, m.greaterThan(0)]));
verify(mockContext<string, m.ArrayWritable<Text>>()).write("a", m.inAnyOrder(["b", text]));
verify(mockContext<string, { tags: readonly string[] }>()).write("a", { tags: m.inAnyOrder(["b"]) });
verify(mockContext()).write("a", m.inAnyOrder([1, "b"]));
verify(mockContext<string, m.MapWritable>()).write("a", new Map([["b", 1]]));
verify(mockContext<string, m.ArrayWritable>()).write("a", ["b", text]);
m.verifyFrequencies(context, { the: m.greaterThan(100), a: 1 });
m.verifyFrequencies(context, [["the", m.greaterThan(100)]]);
verify(m.spy({ write() {} })).write("a", 1);
m.spy<Own>(own, { output: "send", queries: ["log"] }) satisfies Own;
m.spy<Own>({ id: "7", send() {}, log() {} }).send.throws();
verify(m.spy(own)).never().log(m.matches(/a/));
m.emissions(m.spy(own, { output: "send" })).countByKey() satisfies Map<string, number>;
m.emissions(m.spy({ write(_pair: { key: string; value: Date }) {} })).values("a") satisfies Date[];
new m.MapReduceDriver().withJob({ mapper: Short, reducer: Sum }).run() satisfies m.Pair<Text, LongWritable>[];
new m.MapReduceDriver().withJob({ mapper: slow }).withInput(null, text).run() satisfies Promise<m.Pair<Text, IntWritable>[]>;
new m.MapReduceDriver().withJob({ mapper: Words } as m.Job).withInput(1, 2).withOutput(3, 4).runTest();
new m.PipelineMapReduceDriver().withJob({ mapper: Words, reducer: Sum }).withJob({ mapper: Swap, reducer: OfLongs }).withInput(null, text).withOutput("a", "b").outputOf(0);
const summed = () => new m.PipelineMapReduceDriver().withJob({ mapper: Words, reducer: Sum });
summed().withJob({ mapper: Mapper }).withJob({ mapper: Words }).countersOf(0).toJSON();
summed().withJob({ mapper: Words } as m.Job).withJob({ mapper: Swap, repeats: true }).withJob({ mapper: Swap });
summed().withJob({ mapper(_word: unknown, _n: LongWritable | Text) {} }).withJob({ mapper: Words });
summed().withJob({ mapper: (word: Text) => word }).withJob({ mapper: (_key: any, _value: any) => {} });
summed().withJob({ mapper: (_word: Text, _n: LongWritable, _c: Context<unknown, Text>) => {} }).withJob({ mapper(_at: LongWritable, _line: Text) {} });
void ((job: m.Job) => summed().withJob(job));
void (<J extends m.Job>(job: J) => new m.PipelineMapReduceDriver().withJob(job));
new m.MapReduceDriver(Words, Sum).withCombiner(async () => {}).withInput(null, text).runTest() satisfies Promise<void>;
new m.MapReduceDriver(Words, Sum, async () => {}).runTest() satisfies Promise<void>;
new m.MapDriver().withJob({ mapper: slow }).withInput(null, text).run() satisfies Promise<m.Pair<Text, IntWritable>[]>;
new m.MapDriver(SlowSetup).run() satisfies Promise<unknown>;
new m.MapReduceDriver(Words, new SlowEnd()).runTest() satisfies Promise<void>;
new m.PipelineMapReduceDriver().withMapReduce(SlowSetup, Sum).runTest() satisfies Promise<void>;
export const exported = [() => verify(context).times(2), () => m.inOrder(context).verify(context), () => m.emissions(emit)] as const;
export const made = [m.spy(own), emit, context, m.greaterThan(1), m.times(1), m.captor(), new m.MapDriver(Words)] as const;
context.write.onThirdCall().throws();
context.getStatus.returns("x");
sinon.assert.calledWith(context.write, text, one);
mockContext({ sinon: sinon.createSandbox() });
new m.MapDriver(Old).withInput(null, text).run() satisfies m.Pair<Text, IntWritable>[];
new m.MapDriver().withMapper(slow).withInput([null, text]).run() satisfies Promise<unknown>;
new m.MapDriver(new Words()) satisfies m.MapDriver<unknown, Text, Text, IntWritable>;
new m.MapDriver<unknown, Text, Text, IntWritable>().withMapper(Words).withOutput("a", 1);
new m.MapDriver((key: string, n: number, out) => out.write(key, n)).withInput("a", 1);
new m.MapReduceDriver(Short, Sum, Combine).run() satisfies m.Pair<Text, LongWritable>[];
new m.MapReduceDriver().withMapper(Words).withReducer(Sum).withCombiner(Combine).withOutput("a", 1);
new m.MapReduceDriver().withReducer(Sum).withMapper(slow).runTest() satisfies Promise<void>;
new m.MapReduceDriver(Words, Sum).withKeyGroupingComparator((a, b) => a.compareTo(b));
new m.MapReduceDriver(Words, Reducer).withInput(null, text);
new m.PipelineMapReduceDriver().withMapReduce(Words, Sum).withMapReduce(Swap, OfLongs).withInput(0, text).withOutput("a", "b");
new m.MultipleInputsMapReduceDriver(Sum).withMapper(Words).withMapper(Old).withInput(Old, null, text);
new m.MapDriver(Short).withInputFile("a");
new m.MapDriver().withInputFile("a").withMapper(Words);
new m.MapDriver((_key: unknown, _line: string | Text) => {}).withInputFile("a", { raw: true });
new m.MapReduceDriver().withJob({ mapper: Words } as m.Job).withInputFile("a");
new m.MultipleInputsMapReduceDriver(Sum).withMapper(Old).withInputFile(Old, "a").withInputFile(() => {}, "b");
void runStreaming({ mapper: Words, reducer: Sum, partitioner: (key: Text) => key.getLength() });
void runStreaming({ mappers: { a: Old, b: slow, c: Mapper, d: () => {}, e: (_key: unknown, _line: unknown) => {} } });
void runStreaming({ mapper: Words } as m.Job);
void runStreaming({ mappers: { a: Short, b(_key: Text, _line: Text) {}, c(_key: m.NullWritable, _line: Text) {} } });
void runStreaming([{ mapper: Words, reducer: Sum, outputKey: Text, outputValue: LongWritable }, { mapper: Swap }]);
void runStreaming([{ mapper: Words }] as m.Job[]);
void runStreaming<Text, IntWritable>({ mapper: Words, keyOrderComparator: (a, b) => b.compareTo(a) });
void m.checkJob({ mapper: Words, reducer: Sum, partitioner: (key: Text) => key.getLength() }, m.readRecords("a"));
`;

const DOES_NOT_COMPILE = `
context.write(one, one);
context.write("a", 1);
verify(context).write(one, one);
verify(context).write(text, new LongWritable(1));
verify(context).write("a", "1");
verify(context).write(1, 1);
verify(context).never().write("a");
verify(context).write(any(IntWritable), 1);
verify(context).write(m.greaterThan(1), 1);
verify(context).write("a", m.captor<Text>().capture());
verify(context).write("a", m.not("b"));
verify(context).write(/a/, 1);
verify(emit).emit(1, 1);
verify(emit).timeout(9).never();
m.timeout(9).atMost(1);
m.inOrder(emit).verify(emit).after(9);
verify(emit).emit("a", 1) satisfies Promise<void>;
verify(mockContext<string, number[]>()).write("a", m.inAnyOrder(["1"]));
verify(mockContext<string, m.ArrayWritable<Text>>()).write("a", m.inAnyOrder([1]));
verify(context).write("a", m.inAnyOrder([1]));
verify(context).write(m.assertArg((key) => key.nothing), 1);
m.verifyFrequencies(context, { a: m.matches("a") });
context.write.withArgs(true);
verify(spied).write("a", "1");
verify(m.spy(own)).id();
m.spy(own, { output: "id" });
m.verifyWrites(m.mockReporter(), []);
m.greaterThan(1).test(2);
verify(visits).write(m.having({ pgae: "/" }), 1);
verify(visits).write(m.having({ seconds: "1" }), 1);
verify(context).collect("a", 1);
verify(context).times(1).times(2);
verify(context, m.times(1)).times(2);
verify({ write() {} });
verify(mockContext(new Short())).write("a", "1");
verify(mockContext(bare)).write(["a", "b"], { n: 1 });
verify(m.mockOutputCollector(Old)).collect("a", true);
verify(m.during(context, async () => {}));
m.inOrder(context).verify(context).atMost(1);
m.verifyWrites(context, [["a", "1"]]);
m.verifyCounter(context, Word.A);
context.getCounter(Word.B);
context.getStatus.returns(1);
new Words().map(null, text, mockContext(Sum));
new m.MapDriver(Words).withInput(null, one);
new m.MapDriver(Short).withOutput("a", "1");
new m.MapDriver(Sum);
new m.MapDriver(bare).withInputFile("a");
new m.MapReduceDriver().withJob({ mapper: bare }).withInputFile("a");
new m.PipelineMapReduceDriver().withJob({ mapper: bare }).withInputFile("a");
new m.MultipleInputsMapReduceDriver().withMapper(bare).withInputFile(bare, "a");
void runStreaming({ mapper: bare });
void runStreaming({ mapper(_year: IntWritable, _line: Text) {} });
void runStreaming([{ mapper: Swap }, { mapper: Words }]);
void runStreaming([{ mapper(_word: string, _line: Text) {} }, { mapper: Swap }]);
void runStreaming({ mappers: { a: Words, b: Swap } });
void m.checkJob({ mapper: Words, reducer: (_key: Text, _values: IntWritable[]) => {} }, []);
new m.MapReduceDriver().withJob({ mapper: Words, reducer: Sum }).withOutput("a", "b");
new m.MapReduceDriver().withJob({ mapper: Words }).withInput(null, one);
new m.ReduceDriver(Sum).withInput(text, [text]);
new m.MapReduceDriver(Words, OfLongs);
new m.MapReduceDriver(Old, new OfLongs());
new m.MapReduceDriver(Words, Sum, Sum);
new m.MapReduceDriver().withMapper(Words).withReducer(OfLongs);
new m.MapReduceDriver().withReducer(OfLongs).withMapper(Words);
new m.PipelineMapReduceDriver().withMapReduce(Words, Sum).withMapReduce(Words, Sum);
summed().withJob({ mapper: Words });
summed().withJob({ mapper: Old, reducer: Sum });
summed().withJob({ mapper(_word: string, _n: LongWritable) {} });
summed().withJob({ mapper(_word: Text, _n: IntWritable) {} });
new m.PipelineMapReduceDriver().withMapReduce(Words, Sum).withJob({ mapper: Words });
new m.PipelineMapReduceDriver().withJob({ mapper: Words }).withJob({ mapper: Swap });
new m.MultipleInputsMapReduceDriver(Sum).withMapper(Swap);
new m.MultipleInputsMapReduceDriver(Sum).withMapper(Words).withInput(Words, null, one);
`;

test("right programs compile, and a wrong type or a missing argument does not", () => {
  const rejected = DOES_NOT_COMPILE.replace(/^(?=.)/gm, "// @ts-expect-error\n");
  const program = PRELUDE + COMPILES + rejected;
  const { run } = consumer("types", {
    "tsconfig.json": TSCONFIG,
    "a.cts": program,
    "b.mts": program,
  });
  const { stdout, status } = run("tsc --declaration --outDir out");
  const lines = program.split("\n");
  const quoted = stdout.replace(
    /\((\d+),\d+\)/g,
    (_, line) => ` ${lines[line - 1]} ${lines[line]}`,
  );
  expect({ quoted, status }).toEqual({ quoted: "", status: 0 });
});

test("the declarations compile for ES2020, in a project without Node's types", () => {
  const { run } = consumer("bare-types", {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { module: "node16", target: "es2020", types: [] },
    }),
    "a.ts":
      'export * from "mrmock"; export * from "mrmock/netsuite"; export * from "mrmock/couchdb"; export { runStreaming } from "mrmock/streaming";',
  });
  expect(run("tsc --noEmit")).toMatchObject({ stdout: "", status: 0 });
});
