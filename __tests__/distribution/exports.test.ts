import { join } from "node:path";
import ts from "typescript";
import { PACKED } from "../support/consumer";

const DIST = join(PACKED, "node_modules", "mrmock", "dist");
const entries = ["index", "couchdb/index", "hadoop/index", "netsuite/index", "streaming/index"].map(
  (name) => join(DIST, `${name}.d.ts`),
);
const program = ts.createProgram(entries, { module: ts.ModuleKind.Node20, types: [] });
const checker = program.getTypeChecker();

const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const exported = new Set(
  entries.flatMap((path) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!)
      .map(resolved),
  ),
);

/** The package's own types that a declaration names. */
function typesNamedIn(node, found = new Set<ts.Symbol>()) {
  const name = ts.isTypeReferenceNode(node)
    ? node.typeName
    : ts.isExpressionWithTypeArguments(node)
      ? node.expression
      : undefined;
  const symbol = name && resolved(checker.getSymbolAtLocation(name));
  const isOurs = symbol?.declarations?.[0].getSourceFile().fileName.startsWith(DIST);
  if (isOurs && !(symbol.flags & ts.SymbolFlags.TypeParameter)) found.add(symbol);
  ts.forEachChild(node, (child) => void typesNamedIn(child, found));
  return found;
}

test("every type that a public signature shows is exported", () => {
  const shown = [...exported].flatMap((symbol) =>
    symbol.declarations.flatMap((node) => [...typesNamedIn(node)]),
  );
  expect(shown.length).toBeGreaterThan(100);
  expect([
    ...new Set(shown.filter((symbol) => !exported.has(symbol)).map(({ name }) => name)),
  ]).toEqual([]);
});

test("every export has a doc comment", () => {
  const bare = [...exported].filter(
    (symbol) => symbol.getDocumentationComment(checker).length === 0,
  );
  expect(bare.map(({ name }) => name)).toEqual([]);
});

test("a Matcher shows no internals", () => {
  const matcher = [...exported].find(({ name }) => name === "Matcher");
  const members = checker
    .getDeclaredTypeOfSymbol(matcher)
    .getProperties()
    .map(({ name }) => name);
  expect(members.filter((name) => !name.startsWith("__@"))).toEqual(["asymmetricMatch"]);
});
