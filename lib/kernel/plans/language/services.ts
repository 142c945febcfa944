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

const TRANSACTION = record(
  "Transaction",
  {
    account: ACCOUNT,
    direction: TEXT,
    amount: MONEY,
    counterparty: TEXT,
    iban: TEXT,
    subject: TEXT,
    day: DAY,
  },
  { counterparty: EXTERNAL, subject: EXTERNAL },
);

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
  transactions: { params: { limit: INT }, result: many(TRANSACTION), origins: BANK },
  "standing-orders": { params: { limit: INT }, result: many(STANDING_ORDER), origins: BANK },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof services;
export const SERVICES: ReadonlyMap<string, Service> = new Map(Object.entries(services));

/** The types that an annotation can name. */
export const NAMED_TYPES: ReadonlyMap<string, Type> = new Map([
  ...Object.entries({ Boolean: BOOLEAN, Text: TEXT, Int: INT, Day: DAY, Money: MONEY }),
  ...Object.entries({ Payee: PAYEE, Account: ACCOUNT, BankRecord: BANK_RECORD, Secret: SECRET }),
  ...[CLAIM, INVOICE, OWN_ACCOUNT, TRANSACTION, STANDING_ORDER].map((type) => [type.name!, type] as const),
]);
