import { MapDriver } from "mrmock";
import { CountryMapper } from "./mapper";

test("an async job makes runTest() async", async () => {
  await new MapDriver(new CountryMapper(async () => "NO"))
    .withInput(null, "Oslo")
    .withOutput("NO", 1)
    .runTest();
});
