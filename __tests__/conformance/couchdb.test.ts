import { UsageError } from "mrmock";
import { couchView } from "mrmock/couchdb";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const { vectors } = JSON.parse(readFileSync(join(__dirname, "couchdb", "map.json"), "utf8"));

test.each<any>(vectors)("a map as in CouchDB's query server: $name", (vector) => {
  const { source, lib, doc, rows, threw, error, refused, engineDependent } = vector;
  const compile = () => couchView({ map: source, lib });
  if (refused && !engineDependent) return expect(compile).toThrow(UsageError);

  const emitted: unknown[] = [];
  const view = compile();
  const map = () => view.map(doc, (...row) => emitted.push(row));
  if (threw || error) expect(map).toThrow(/^The view's map threw on the document "d1"/);
  else map();
  if (refused) expect(emitted).toHaveLength(1);
  else expect(emitted).toEqual(rows ?? []);
});
