import { during, mockContext, Text, verify, verifyCounter } from "mrmock";
import { CountingMapper, Word } from "./mapper";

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
