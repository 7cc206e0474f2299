import fc from "fast-check";
import { Text } from "mrmock";
import { tokenFor } from "../../src/streaming/routing";

test("Hadoop's hash sends each token to its reducer", () => {
  const counts = fc.oneof(fc.integer({ min: 1, max: 100_000 }), fc.constantFrom(31, 961, 100_000));
  fc.assert(
    fc.property(counts, fc.nat(), (count, number) => {
      const token = tokenFor(number % count, count);
      expect(token).toMatch(/^@[A-_]{4}$/);
      expect((new Text(token).hashCode() & 0x7fffffff) % count).toBe(number % count);
    }),
  );
});
