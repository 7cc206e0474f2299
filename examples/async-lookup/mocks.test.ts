import { during, mockContext, verify, verifyCounter, verifyNoInteractions } from "mrmock";
import { CountryMapper } from "./mapper";

const mapper = new CountryMapper(async (address) => (address === "Oslo" ? "NO" : undefined));

test("writes the country of a known address", async () => {
  const context = mockContext(mapper);

  await mapper.map(null, "Oslo", context);

  verify(context).only().write("NO", 1);
});

// Without its await, a check for "nothing was written" would pass too early. With during() it
// cannot.
test("counts an unknown address", async () => {
  const context = mockContext(mapper);

  await during(context, () => mapper.map(null, "Atlantis", context));

  verifyNoInteractions(context);
  verifyCounter(context, "Address", "UNKNOWN", 1);
});
