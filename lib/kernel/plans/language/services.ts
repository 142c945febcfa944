import { MAX_LIST_LENGTH } from "./limits";
import { BANK, EXTERNAL, OPERATOR, type Origins } from "./origins";
import {
  ACCOUNT,
  BANK_RECORD,
  BOOLEAN,
  DAY,
  INT,
  listOf,
  MONEY,
  nullable,
  PAYEE,
  recordOf,
  SECRET,
  TEXT,
  type Type,
} from "./types";

/**
 * A kind of provider. An operation is bound to one by its `service`, and is granted by its own name: two
 * operations of one service are separate authorities.
 */
export interface Service {
  /** The arguments, where they are richer than the operation's own parameters. A nullable one is optional. */
  params: Record<string, Type>;
  /** A list is no longer than the `limit` argument. */
  result: Type;
  origins: Origins;
  /** Its result is vouched for by the register or a person, so it does not inherit its arguments' origins. */
  declassifies?: boolean;
  /** Optional arguments that narrow a list. Null is refused, since it would silently give every row. */
  filters?: string[];
}

const record = (name: string, fields: Record<string, Type>, marks: Record<string, Origins> = {}) =>
  recordOf(new Map(Object.entries(fields)), name, new Map(Object.entries(marks)));

const CLAIM = record("InvoiceClaim", {
  supplier: TEXT,
  iban: TEXT,
  reference: TEXT,
  amount: MONEY,
  dueOn: nullable(DAY),
});

const INVOICE = record("Invoice", {
  id: TEXT,
  account: ACCOUNT,
  payee: PAYEE,
  supplier: TEXT,
  amount: MONEY,
  reference: TEXT,
  dueOn: DAY,
});

const OWN_ACCOUNT = record(
  "OwnAccount",
  { account: ACCOUNT, name: TEXT, currency: TEXT, balance: nullable(MONEY) },
  { balance: BANK },
);

const transactionWith = (more: Record<string, Type>) =>
  record(
    "Transaction",
    {
      account: ACCOUNT,
      direction: TEXT,
      amount: MONEY,
      counterparty: TEXT,
      iban: TEXT,
      subject: TEXT,
      day: DAY,
      ...more,
    },
    { counterparty: EXTERNAL, subject: EXTERNAL },
  );

const TRANSACTION_1 = transactionWith({});
const TRANSACTION = transactionWith({ payee: nullable(PAYEE) });

/** What `attempt` gives. */
export const OUTCOME = record("Outcome", { ok: BOOLEAN, status: TEXT });

const STANDING_ORDER = record(
  "StandingOrder",
  {
    order: BANK_RECORD,
    account: ACCOUNT,
    payee: PAYEE,
    amount: MONEY,
    reference: TEXT,
    startOn: DAY,
  },
  { reference: EXTERNAL },
);

const many = (item: Type) => listOf(item, MAX_LIST_LENGTH);
const question = { text: TEXT, question: TEXT };

const services = {
  documents: { params: { id: TEXT }, result: TEXT, origins: EXTERNAL },
  "extract-invoice": { params: { text: TEXT }, result: CLAIM, origins: EXTERNAL },
  "extract-text": { params: question, result: nullable(TEXT), origins: EXTERNAL },
  "extract-amount": {
    params: { ...question, currency: TEXT },
    result: nullable(MONEY),
    origins: EXTERNAL,
  },
  "invoices-due": {
    params: { limit: INT, currency: nullable(TEXT), withinDays: nullable(INT) },
    result: many(INVOICE),
    origins: OPERATOR,
  },
  "invoices-match": {
    params: { claim: CLAIM },
    result: nullable(INVOICE),
    origins: OPERATOR,
    declassifies: true,
  },
  "payees-match": {
    params: { name: nullable(TEXT), iban: nullable(TEXT) },
    result: nullable(PAYEE),
    origins: OPERATOR,
    declassifies: true,
  },
  review: {
    params: { iban: TEXT, reason: TEXT },
    result: nullable(PAYEE),
    origins: OPERATOR,
    declassifies: true,
  },
  accounts: { params: { limit: INT }, result: many(OWN_ACCOUNT), origins: OPERATOR },
  transactions: { params: { limit: INT }, result: many(TRANSACTION_1), origins: BANK },
  "standing-orders": { params: { limit: INT }, result: many(STANDING_ORDER), origins: BANK },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof services;

const filtered = (service: Service, filters: Record<string, Type>): Service => ({
  ...service,
  params: {
    ...service.params,
    ...Object.fromEntries(Object.entries(filters).map(([name, type]) => [name, nullable(type)])),
  },
  filters: Object.keys(filters),
});

/** A realm's log names only the service, so its operations gain these when it moves to version 2 of the rules. */
const widened = {
  "invoices-due": filtered(services["invoices-due"], { payee: PAYEE, dueFrom: DAY, dueUntil: DAY }),
  transactions: filtered(
    { ...services.transactions, result: many(TRANSACTION) },
    { payee: PAYEE, since: DAY, until: DAY },
  ),
  "standing-orders": filtered(services["standing-orders"], { payee: PAYEE }),
} satisfies Partial<Record<ServiceName, Service>>;

const SERVICES_1: ReadonlyMap<string, Service> = new Map(Object.entries(services));
export const SERVICES: ReadonlyMap<string, Service> = new Map(Object.entries({ ...services, ...widened }));
export const servicesIn = (rules: number) => (rules >= 2 ? SERVICES : SERVICES_1);

const byName = (...records: (Type & { name?: string })[]) =>
  records.map((type) => [type.name!, type] as const);

const NAMED_TYPES_1: ReadonlyMap<string, Type> = new Map([
  ...Object.entries({ Boolean: BOOLEAN, Text: TEXT, Int: INT, Day: DAY, Money: MONEY }),
  ...Object.entries({ Payee: PAYEE, Account: ACCOUNT, BankRecord: BANK_RECORD, Secret: SECRET }),
  ...byName(CLAIM, INVOICE, OWN_ACCOUNT, TRANSACTION_1, STANDING_ORDER),
]);

/** The types that an annotation can name. */
export const NAMED_TYPES: ReadonlyMap<string, Type> = new Map([
  ...NAMED_TYPES_1,
  ...byName(TRANSACTION, OUTCOME),
]);
export const namedTypesIn = (rules: number) => (rules >= 2 ? NAMED_TYPES : NAMED_TYPES_1);
