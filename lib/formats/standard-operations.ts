import type { Operation } from "../kernel/catalogue/operation";
import type { Param } from "../kernel/catalogue/param";

const from: Param = { type: "account", label: "From account" };
const payee: Param = { type: "payee", label: "Payee" };
const amount: Param = {
  type: "money",
  label: "Amount",
  description: 'A decimal and a currency, as in "1250.00 EUR"',
};
const reference: Param = { type: "text", label: "Reference", maxLength: 140 };

/** Fills in `order` from the order in which the parameters are written. */
export function defineOperation(operation: Omit<Operation, "order">): Operation {
  return { ...operation, order: Object.keys(operation.params) };
}

/** The operations that a new realm starts with, performed by `connector`. */
export function standardOperations(connector: string): Operation[] {
  return [
    defineOperation({
      name: "payments.send",
      title: "Send a payment",
      description: "Pays a registered payee from one of the realm's accounts.",
      class: "emit",
      connector,
      params: {
        from,
        payee,
        amount,
        reference,
        executeOn: { type: "day", label: "Execute on", optional: true },
        settles: {
          type: "bills",
          label: "Settles",
          description:
            "The numbers of the bills that it pays off, in that order. Without them, those that the reference cites",
          optional: true,
        },
      },
      exposure: { amount: "amount" },
      businessKey: ["payee", "reference"],
      schedule: "executeOn",
    }),
    defineOperation({
      name: "payments.refund",
      title: "Refund a payment",
      description: "Pays back all or part of a payment that came in, to the account that it came from.",
      class: "emit",
      connector,
      params: { original: { type: "record", label: "Payment received" }, amount, reference },
      bankRecord: { state: "received" },
      exposure: { amount: "amount" },
      businessKey: ["original", "reference"],
    }),
    defineOperation({
      name: "payments.repair",
      title: "Repair a failed payment",
      description: "Sends again a payment that definitely failed. A corrected name or IBAN needs a person.",
      class: "emit",
      connector,
      params: {
        original: { type: "record", label: "Failed payment", description: "The id of its intent" },
        amount,
        reference,
        name: { type: "text", label: "Corrected name", maxLength: 140, optional: true },
        iban: { type: "text", label: "Corrected IBAN", maxLength: 42, optional: true },
      },
      bankRecord: { state: "failed", name: "name", iban: "iban" },
      exposure: { amount: "amount" },
    }),
    defineOperation({
      name: "transfers.internal",
      title: "Transfer between accounts",
      description: "Moves money between two of the realm's own accounts.",
      class: "emit",
      connector,
      params: { from, to: { type: "account", label: "To account" }, amount, reference },
      exposure: { amount: "amount" },
      businessKey: ["from", "to", "reference"],
    }),
    defineOperation({
      name: "standingOrders.create",
      title: "Create a standing order",
      description: "Pays a payee a fixed number of times. Its whole value counts against limits at once.",
      class: "emit",
      connector,
      params: {
        from,
        payee,
        amount,
        reference,
        every: { type: "choice", label: "Every", values: ["week", "month"] },
        startOn: { type: "day", label: "First payment" },
        payments: { type: "integer", label: "Number of payments", min: 1, max: 120 },
      },
      exposure: { amount: "amount", times: "payments" },
      businessKey: ["payee", "reference"],
    }),
    defineOperation({
      name: "standingOrders.cancel",
      title: "Cancel a standing order",
      description: "Ends a standing order that this agent made. Its value is not given back to the limits.",
      class: "emit",
      connector,
      params: {
        from,
        order: {
          type: "standingOrder",
          label: "Standing order",
          description: "The id of the intent that made it",
        },
      },
    }),
    defineOperation({
      name: "payees.propose",
      title: "Propose a payee",
      description: "Suggests a new payee. Two people must add it to the register before it can be paid.",
      class: "emit",
      connector: "register",
      params: {
        id: { type: "text", label: "Payee id", maxLength: 64 },
        name: { type: "text", label: "Name", maxLength: 140 },
        iban: { type: "text", label: "IBAN", maxLength: 42 },
      },
      businessKey: ["iban"],
    }),
  ];
}
