import sinon from "sinon";
import { argThat, closeTo, verify } from "mrmock";
import { failureOf, written } from "../../support/helpers";

const isEmpty = (text) => text === "";

test.each<[string, unknown]>([
  ["closeTo(0.3)", closeTo(0.3)],
  ["closeTo(0.3, 0.01)", closeTo(0.3, 0.01)],
  ["argThat(isEmpty)", argThat(isEmpty)],
  ['argThat((text) => text === "")', argThat((text) => text === "")],
  ['sinon.match("a")', sinon.match("a")],
  ['sinon.match.typeOf("string")', sinon.match.string],
  ["Anything()", expect.anything()],
  ["Any(String)", expect.any(String)],
  ['StringContaining("a")', expect.stringContaining("a")],
])("a failure shows a matcher as %s", (text, matcher) => {
  const { message } = failureOf(() => verify(written()).write(matcher, 1));
  expect(message).toContain(`write(${text}, 1)`);
});
