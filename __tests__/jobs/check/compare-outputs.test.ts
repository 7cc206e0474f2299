import { checkJob, Mapper } from "mrmock";
import { findDifference } from "../../../src/jobs/check/compare-outputs";
import { failure, reducing } from "../../support/checking";

test("normalize lets a list come in any order, but not with other items", async () => {
  const input = [1, 2, 3].map((n) => ["k", n] as const);
  const options = { normalize: (list: any) => list.sort() };
  const [all, firstTwo] = [(list) => list, (list) => list.slice(0, 2)].map((pick) => ({
    mapper: Mapper,
    reducer: reducing(pick),
  }));
  expect((await failure(all, input)).message).toMatch(/^value order[^]*normalize/);
  await checkJob(all, input, options);
  expect((await failure(firstTwo, input, options)).message).toMatch(/^value order/);
});

describe("pairing the records of two outputs", () => {
  const records = (...values) => values.map((value) => ({ output: "", key: "k", value }));

  test("takes no record as a partner twice, also where an earlier one is still free", () => {
    const isNear = ({ plain, varied }) => Math.abs(plain.value - varied.value) < 1;
    expect(findDifference([records(5.1, 5.2), records(1, 5)], isNear)?.value).toBe(5.2);
  });

  test("gives a place to the numbers of the value, and none to those of the key", () => {
    const places: unknown[] = [];
    const record = { output: "", key: 1, value: 2 };
    findDifference(
      [[record], [record]],
      ({ plain, place }) => !!places.push([plain.value, place?.at]),
    );
    expect(places).toEqual([
      [1, undefined],
      [2, 0],
    ]);
  });
});
