import { any, verify, verifyFrequencies, verifyNoInteractions, verifyWrites } from "mrmock";
import { mockMapContext, mockReduceContext, mockSummary, runScript } from "mrmock/netsuite";
import record from "N/record";
import search from "N/search";
import script from "SuiteScripts/overdue";

jest.mock("N/record");
jest.mock("N/search");

/** A row of the search, as NetSuite passes it to map. */
const row = (id, customer, amount) => ({
  recordType: "invoice",
  id,
  values: { entity: customer && { value: customer, text: "A customer" }, amountremaining: amount },
});

test("getInputData searches for invoices", () => {
  script.getInputData();

  expect(search.create).toHaveBeenCalledWith(expect.objectContaining({ type: "invoice" }));
});

test("map writes each invoice under its customer", () => {
  const context = mockMapContext({ key: "7", value: row("7", "42", "12.50") });

  script.map(context);

  verify(context).only().write("42", { invoice: "7", amount: 12.5 });
});

describe("reduce", () => {
  const owing = (...amounts) =>
    mockReduceContext({ key: "42", values: amounts.map((amount) => ({ amount })) });

  test("puts a customer who owes 1,000 on hold", () => {
    const context = owing(600, 400);

    script.reduce(context);

    expect(record.submitFields).toHaveBeenCalledWith(expect.objectContaining({ id: "42" }));
    verify(context).write({ key: "42", value: 1000 });
    expect(log.error).not.toHaveBeenCalled();
  });

  test("leaves a customer who owes less alone", () => {
    const context = owing(999);

    script.reduce(context);

    expect(record.submitFields).not.toHaveBeenCalled();
    verifyNoInteractions(context);
  });

  test("logs a record that cannot be saved, and does not report it as held", () => {
    const context = owing(2000);
    record.submitFields.mockImplementation(() => {
      throw new Error("The record is locked.");
    });

    script.reduce(context);

    expect(log.error).toHaveBeenCalledWith(
      expect.objectContaining({ details: "The record is locked." }),
    );
    verify(context).never().write(any(), any());
  });
});

test("summarize logs every error, and every customer on hold", () => {
  script.summarize(
    mockSummary({
      output: [
        ["9", 1000],
        ["42", 2000],
      ],
      mapErrors: [
        ["7", "no customer"],
        ["8", new Error("no amount")],
      ],
    }),
  );

  expect(log.error).toHaveBeenCalledTimes(2);
  expect(log.audit).toHaveBeenCalledWith({ title: "Customers on hold", details: "42, 9" });
});

describe("the whole script", () => {
  const results = [row("1", "42", "600"), row("2", "9", "50"), row("3", "42", "700")];

  test("holds only the customer who owes too much", async () => {
    const run = await runScript(script, { results });

    verifyFrequencies(run.map, { 42: 2, 9: 1 });
    verifyWrites(run.reduce, [["42", 1300]]);
    expect(log.error).not.toHaveBeenCalled();
  });

  test("skips an invoice without a customer", async () => {
    const run = await runScript(script, {
      results: [...results, row("4", null, "1")],
      allowErrors: true,
    });

    verifyWrites(run.reduce, [["42", 1300]]);
    expect(log.error).toHaveBeenCalledWith({
      title: "Invoice 4 was skipped",
      details: "Invoice 4 has no customer.",
    });
  });
});
