import { mockEmit, verifyNoInteractions, verifyWrites } from "mrmock";
import { checkView, couchView } from "mrmock/couchdb";
import { design } from "./design";

const revenue = couchView(design.views.revenue);

const orders = Array.from({ length: 30 }, (_, i) => ({
  _id: `order-${i}`,
  type: "order",
  shop: i % 3 ? "Oslo" : "Rome",
  items: [{ product: i % 2 ? "tea" : "ink", price: 1.1 + i, quantity: 2 }],
}));

test("an order gives a row for each item", () => {
  const emit = mockEmit();
  const items = [
    { product: "tea", price: 3, quantity: 2 },
    { product: "ink", price: 5, quantity: 1 },
  ];

  revenue.map({ _id: "a", type: "order", shop: "Oslo", items }, emit);

  verifyWrites(emit, [
    [["Oslo", "tea"], 6],
    [["Oslo", "ink"], 5],
  ]);
});

test("another type of document gives none", () => {
  const emit = mockEmit();

  revenue.map({ _id: "b", type: "customer" }, emit);

  verifyNoInteractions(emit);
});

test("revenue adds up, however CouchDB reduces it", async () => {
  expect(revenue.reduce(null, [6, 5], true)).toBe(11);
  await checkView(revenue, orders);
});

test("ordersPerShop breaks on rereduce, and its mended form does not", async () => {
  const { map, reduce } = design.views.ordersPerShop;
  await expect(checkView(couchView({ map, reduce }), orders)).rejects.toThrow(/^rereduce/);

  const mended =
    "function (keys, values, rereduce) { return rereduce ? sum(values) : values.length; }";
  await checkView(couchView({ map, reduce: mended }), orders);
});
