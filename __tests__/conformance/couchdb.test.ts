import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "mrmock";
import { couchView } from "mrmock/couchdb";

const vectorsOf = (name) =>
  JSON.parse(readFileSync(join(__dirname, "couchdb", `${name}.json`), "utf8")).vectors;

function mapOutcome({ source, lib, doc }) {
  const rows: unknown[] = [];
  try {
    couchView({ map: source, lib }).map(doc, (...row) => rows.push(row));
    return { rows };
  } catch (error: any) {
    if (/^The view's map threw on the document "d1"/.test(error.message) && rows.length === 0)
      return { threw: true };
    if (error instanceof UsageError) return { refused: true };
    throw error;
  }
}

test.each<any>(vectorsOf("map"))("a map as in CouchDB's query servers: $name", (vector) => {
  const { rows, threw, refused, engineDependent } = vector;
  // Where the engines differ, we do what one of them does that can run the function.
  const outcomes = engineDependent
    ? Object.values<any>(engineDependent).filter((outcome) => outcome.rows)
    : [{ rows, threw, refused }];
  expect(outcomes).toContainEqual(mapOutcome(vector));
});

test.each<any>(vectorsOf("reduce"))("a reduce as in CouchDB's query servers: $name", (vector) => {
  const { source, keys, values, rereduce, result, threw } = vector;
  const reduce = () =>
    couchView({ map: "function () {}", reduce: source }).reduce(keys, values, rereduce);
  if (threw) expect(reduce).toThrow(/the view's reduce/i);
  else expect(reduce()).toEqual(result);
});
