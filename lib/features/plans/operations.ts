import { defineOperation } from "../../formats/standard-operations";
import type { Operation } from "../../kernel/catalogue/operation";
import type { ServiceName } from "../../kernel/plans/language/services";

/** Stands for the providers that are installed with Procura itself. */
export const PLAN_CONNECTOR = { type: "providers", id: "providers" } as const;

const read = (name: string, service: ServiceName, title: string, description: string): Operation =>
  defineOperation({
    name,
    title,
    description,
    class: "read",
    connector: PLAN_CONNECTOR.id,
    service,
    params: {},
  });

const invoice = { invoice: { type: "text", label: "Invoice", maxLength: 64 } } as const;

/** A reversible pair: a reserved invoice is left out of what is due, so that no other run pays it meanwhile. */
const RESERVING: Operation[] = [
  defineOperation({
    name: "invoices.reserve",
    title: "Reserve an invoice",
    description:
      "Keeps an invoice out of `invoices.due` and `invoices.match`, and from other plans, until it is released or this plan ends. It fails if the invoice is reserved or paid.",
    class: "effect",
    inverse: "invoices.release",
    connector: PLAN_CONNECTOR.id,
    service: "reserve",
    params: invoice,
  }),
  defineOperation({
    name: "invoices.release",
    title: "Release an invoice",
    description: "Ends this plan's reservation of an invoice, if it has one.",
    class: "effect",
    inverse: "invoices.reserve",
    connector: PLAN_CONNECTOR.id,
    service: "release",
    params: invoice,
  }),
];

/** Such an effect ends with its plan, so it is never left standing. */
export const endsWithPlan = ({ service }: Operation) => RESERVING.some((own) => own.service === service);

/** The operations that Procura has providers for. Only plans can call them. */
export const planOperations: Operation[] = [
  read("docs.read", "documents", "Read a document", "The text of a stored document. It is outside text."),
  read(
    "extract.invoice",
    "extract-invoice",
    "Extract an invoice",
    "What a document claims as an invoice. Nothing in the claim is trusted.",
  ),
  read(
    "extract.text",
    "extract-text",
    "Extract a phrase",
    "Answers a question about some text with a short phrase, or null.",
  ),
  read(
    "extract.amount",
    "extract-amount",
    "Extract an amount",
    "Answers a question about some text with an amount in the given currency, or null.",
  ),
  read(
    "invoices.due",
    "invoices-due",
    "List invoices due",
    "Unpaid invoices from the ledger, earliest first. `withinDays` keeps those due by that many days from today.",
  ),
  read(
    "invoices.match",
    "invoices-match",
    "Match a claim to the ledger",
    "The unpaid invoice whose reference, amount and registered IBAN all agree with the claim, or null.",
  ),
  read(
    "payees.match",
    "payees-match",
    "Match a payee",
    "The one registered payee with this name, this IBAN or both, or null.",
  ),
  {
    ...read(
      "review.confirm",
      "review",
      "Confirm a payee",
      "Asks a person to confirm the registered payee with this IBAN. Null if there is none, or they decline.",
    ),
    params: {
      payee: { type: "payee", label: "Payee" },
      reason: { type: "text", label: "Why the plan asks", maxLength: 500 },
    },
    order: ["payee", "reason"],
  },
  read(
    "accounts.list",
    "accounts",
    "List accounts",
    "The accounts that the grant names. Balances are private.",
  ),
  read(
    "transactions.recent",
    "transactions",
    "List transactions",
    'Payments and transfers executed through Procura and proposed in the last 90 days, newest first. `direction` is "in" or "out". All of it is private.',
  ),
  read(
    "standingOrders.list",
    "standing-orders",
    "List standing orders",
    "The standing orders on the accounts that the grant names. All of it is private.",
  ),
  ...RESERVING,
];

/** Admins define it once they have set an SMTP connector. */
export const mailOperation = (connector: string): Operation =>
  defineOperation({
    name: "mail.send",
    title: "Send an email",
    description: "Sends a plain-text email to a payee's registered address. It fails if the payee has none.",
    class: "emit",
    connector,
    params: {
      to: { type: "payee", label: "To" },
      subject: { type: "text", label: "Subject", maxLength: 140 },
      body: { type: "text", label: "Message", maxLength: 2000 },
    },
  });
