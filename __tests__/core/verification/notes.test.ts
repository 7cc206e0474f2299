import { mockContext, reducerValues, verify } from "mrmock";
import { failureOf } from "../../support/helpers";

const messageFor = (context) => failureOf(() => verify(context).write("missing", 1)).message;

test.each([
  [0, true],
  ["", true],
  [true, true],
  [["a", 1], true],
  [false, false],
  [null, false],
  [undefined, false],
])("whether a failure notes that map() returned %p: %s", (returned, isNoted) => {
  const mapper = { map: (_key, _value, _context) => returned };
  const context = mockContext(mapper as any);
  mapper.map(0, "a", context);
  expect(/Note: map\(\) returned .* and wrote nothing/.test(messageFor(context))).toBe(isNoted);
});

test("a note on a reducer's second pass is not put on a mock that was made later", () => {
  const values = reducerValues([1, 2]);
  expect([[...values], [...values]]).toEqual([[1, 2], []]);
  const later = mockContext();
  later.write("a", 1);
  expect(messageFor(later)).not.toMatch("Note:");
});

test("a note on a reducer's second pass is put on the mock that it writes to next", () => {
  const context = mockContext();
  const values = reducerValues([1, 2]);
  context.write("a", [...values].length + [...values].length);
  expect(messageFor(context)).toMatch("Note:");
});
