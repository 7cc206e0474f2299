/**
 * Adds up each customer's overdue invoices, and puts a customer who owes too much on credit hold.
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["N/record", "N/search"], (record, search) => {
  const HOLD_FROM = 1000;

  function getInputData() {
    return search.create({
      type: "invoice",
      filters: [["mainline", "is", "T"], "and", ["daysoverdue", "greaterthan", 30]],
      columns: ["entity", "amountremaining"],
    });
  }

  function map(context) {
    const { id, values } = JSON.parse(context.value);
    if (!values.entity) throw new Error(`Invoice ${id} has no customer.`);
    context.write({
      key: values.entity.value,
      value: { invoice: id, amount: Number(values.amountremaining) },
    });
  }

  function reduce(context) {
    const owed = context.values.reduce((sum, text) => sum + JSON.parse(text).amount, 0);
    if (owed < HOLD_FROM) return;
    try {
      record.submitFields({
        type: "customer",
        id: context.key,
        values: { creditholdoverride: "ON" },
      });
    } catch (error) {
      log.error({ title: `Customer ${context.key} was not put on hold`, details: error.message });
      return;
    }
    context.write({ key: context.key, value: owed });
  }

  function summarize(summary) {
    if (summary.inputSummary.error)
      log.error({ title: "The search failed", details: summary.inputSummary.error });
    summary.mapSummary.errors.iterator().each((key, error) => {
      log.error({ title: `Invoice ${key} was skipped`, details: JSON.parse(error).message });
      return true;
    });
    const held = [];
    summary.output.iterator().each((customer) => {
      held.push(customer);
      return true;
    });
    log.audit({ title: "Customers on hold", details: held.join(", ") });
  }

  return { getInputData, map, reduce, summarize };
});
