import { shrink } from "../../../src/jobs/check/shrink";

const upTo = (count) => [...Array(count).keys()];

async function shrunk(items, hasFault) {
  const tried: number[] = [];
  const result = await shrink({ items, fault: "given" }, (rest) => {
    tried.push(rest.length);
    return Promise.resolve(hasFault(rest) ? `on ${rest.length}` : undefined);
  });
  return { ...result, tried };
}

test("keeps the items that the fault needs, and the fault that they show", async () => {
  const result = await shrunk(upTo(20), (rest) => rest.includes(3) && rest.includes(17));
  expect(result).toMatchObject({ items: [3, 17], fault: "on 2" });
});

test("tries an item again once a later one is gone", async () => {
  const failing = ["0,1,3", "1,3"];
  const { items } = await shrunk(upTo(4), (rest) => failing.includes(rest.join()));
  expect(items).toEqual([1, 3]);
});

test("never tries an empty input", async () => {
  const { items, tried } = await shrunk(upTo(8), () => true);
  expect(items).toHaveLength(1);
  expect(tried).not.toContain(0);
});

test("gives up on a large input when its tries have held 12 times its items and 3,000 more", async () => {
  const { items, fault, tried } = await shrunk(upTo(1000), () => false);
  const held = tried.reduce((a, b) => a + b);
  expect([items.length, fault]).toEqual([1000, "given"]);
  expect(held).toBeLessThanOrEqual(15_000);
  expect(held).toBeGreaterThan(14_000);
});

test("gives up after 400 tries", async () => {
  // The first tries leave 64 items, so the limit on items is far away. Then a try drops some now and then.
  let tries = 0;
  const { tried } = await shrunk(upTo(8192), (rest) => {
    tries++;
    return tries <= 7 || (tries > 100 && tries % 40 === 0 && rest.length > 40);
  });
  expect(tried).toHaveLength(400);
});
