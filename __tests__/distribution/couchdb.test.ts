import { consumer } from "../support/consumer";

test("a view that Jest has instrumented for coverage runs", () => {
  const { run } = consumer("couchdb-coverage", {
    "view.js": `module.exports = {
      map: function (doc) { if (doc.n > 0) emit(doc.key || "none", doc.n); },
      reduce(keys, values) { return values.reduce((a, b) => a + b); },
    };`,
    "view.test.js": `const { mockEmit, verify } = require("mrmock");
      const { checkView, couchView } = require("mrmock/couchdb");
      test("view", async () => {
        const definition = require("./view");
        expect(String(definition.map)).toContain("cov_");
        const [view, emit] = [couchView(definition), mockEmit()];
        view.map({ n: 1 }, emit);
        verify(emit).emit("none", 1);
        await checkView(view, [{ n: 1 }, { n: 2 }, { n: 4 }]);
      });`,
  });
  expect(run("jest --coverage")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 passed"),
  });
});
