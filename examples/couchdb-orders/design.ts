/** A design document, as it is stored in the database. */
export const design = {
  _id: "_design/orders",
  views: {
    revenue: {
      map: `function (doc) {
        if (doc.type !== "order") return;
        doc.items.forEach(function (item) {
          emit([doc.shop, item.product], item.price * item.quantity);
        });
      }`,
      reduce: `function (keys, values, rereduce) {
        return sum(values);
      }`,
    },
    // Wrong: in a rereduce, each value is a count already.
    ordersPerShop: {
      map: `function (doc) {
        if (doc.type === "order") emit(doc.shop, null);
      }`,
      reduce: `function (keys, values, rereduce) {
        return values.length;
      }`,
    },
  },
};
