import { join } from "node:path";
import ts from "typescript";
import { consumer, PACKED } from "../support/consumer";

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

/**
 * The members that an editor offers for a declaration, also those of the object types inside it.
 */
function membersIn(node, found: ts.NamedDeclaration[] = []) {
  const isHidden =
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  const isMember = ts.isClassElement(node) || ts.isTypeElement(node);
  if (isMember && isHidden) return found;
  if (isMember && node.name && ts.isIdentifier(node.name)) found.push(node);
  // A shape that is only matched or accepted has no members of its own to explain.
  if (ts.isConditionalTypeNode(node) || ts.isParameter(node) || ts.isTypeParameterDeclaration(node))
    return found;
  ts.forEachChild(node, (child) => void membersIn(child, found));
  return found;
}

test("every public member has a doc comment, be it that of the member which it implements", () => {
  const members = [...exported].flatMap((symbol) =>
    symbol.declarations.flatMap((node) => membersIn(node).map((member) => ({ symbol, member }))),
  );
  const bare = members
    .filter(
      ({ member }) =>
        checker.getSymbolAtLocation(member.name)!.getDocumentationComment(checker).length === 0,
    )
    .map(({ symbol, member }) => `${symbol.name}.${member.name.getText()}`);
  expect(members.length).toBeGreaterThan(300);
  expect([...new Set(bare)].join(" ")).toBe("");
});

test("an editor explains the members of a mock, a driver and a job", () => {
  const { folder, save } = consumer("hover");
  const places = [
    "mockContext().write",
    "verify(m.mockContext()).write",
    "MapDriver.prototype.withOutput",
    "MapDriver.prototype.withMapper",
  ];
  save(
    "a.ts",
    `import * as m from "mrmock"; (m as never as m.Job).combiner; ${places.map((it) => `m.${it};`).join("")}`,
  );
  const user = ts.createProgram([join(folder, "a.ts")], {
    module: ts.ModuleKind.Node20,
    types: [],
  });
  const types = user.getTypeChecker();
  const [, ...uses] = user.getSourceFile(join(folder, "a.ts"))!.statements as any;
  const comments = uses.map(({ expression }) =>
    ts.displayPartsToString(types.getSymbolAtLocation(expression)!.getDocumentationComment(types)),
  );
  expect(comments).toEqual(uses.map(() => expect.stringMatching(/\w+ \w+/)));
});

test("a Matcher shows no internals", () => {
  const matcher = [...exported].find(({ name }) => name === "Matcher");
  const members = checker
    .getDeclaredTypeOfSymbol(matcher)
    .getProperties()
    .map(({ name }) => name);
  expect(members.filter((name) => !name.startsWith("__@"))).toEqual(["asymmetricMatch"]);
});
