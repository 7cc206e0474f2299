import { during, MapReduceDriver, mockContext, Text, verify, verifyCounter } from "mrmock";
import { CountingMapper, Word } from "./counting-mapper";
import { IntSumReducer } from "./reducer";

const mapper = new CountingMapper();

test("counts the words with and without special characters", () => {
  const context = mockContext(mapper);

  mapper.map(null, new Text("dog dog cat owl! dog cow? cat owl! dog"), context);

  verifyCounter(context, Word.WITH_SPECIAL_CHARACTER, 3);
  verifyCounter(context, Word.WITHOUT_SPECIAL_CHARACTER, 6);
  verify(context.getCounter(Word.WITH_SPECIAL_CHARACTER)).times(3).increment(1);
});

test("a line of plain words adds nothing to the special count", () => {
  const context = mockContext(mapper);
  mapper.map(null, new Text("owl!"), context);

  const second = during(context, () => mapper.map(null, new Text("dog cat"), context));

  verifyCounter(second, Word.WITH_SPECIAL_CHARACTER, 0);
  verifyCounter(context, Word.WITH_SPECIAL_CHARACTER, 1);
});

test("the job counts words, and uses no counter but these two", () => {
  new MapReduceDriver(CountingMapper, IntSumReducer)
    .withInput(null, new Text("dog dog cat owl! dog cow? cat owl! dog"))
    .withOutput("cat", 2)
    .withOutput("cow?", 1)
    .withOutput("dog", 4)
    .withOutput("owl!", 2)
    .withCounter(Word.WITH_SPECIAL_CHARACTER, 3)
    .withCounter(Word.WITHOUT_SPECIAL_CHARACTER, 6)
    .withStrictCounterChecking()
    .runTest();
});
