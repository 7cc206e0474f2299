import { MapReduceDriver, Text } from "mrmock";
import { IntSumReducer } from "../word-count/reducer";
import { CountingMapper, Word } from "./mapper";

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
