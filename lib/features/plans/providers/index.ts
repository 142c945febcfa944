import type { ServiceName } from "../../../kernel/plans/language/services";
import { listAccounts } from "./accounts";
import { documentText } from "./documents";
import { extractAmount, extractInvoice, extractText } from "./extraction";
import { invoicesDue, matchInvoice } from "./invoices";
import { matchPayee } from "./payees";
import type { Provider } from "./provider";
import { listStandingOrders } from "./standing-orders";
import { recentTransactions } from "./transactions";

/** All the host code that a plan's reads can reach. Only an operator, by changing this table, can add to it. */
export const PROVIDERS: Record<ServiceName, Provider> = {
  accounts: listAccounts,
  documents: documentText,
  "extract-amount": extractAmount,
  "extract-invoice": extractInvoice,
  "extract-text": extractText,
  "invoices-due": invoicesDue,
  "invoices-match": matchInvoice,
  "payees-match": matchPayee,
  // This finds whom to ask about. The runner then holds an intent until a person has answered.
  review: matchPayee,
  "standing-orders": listStandingOrders,
  transactions: recentTransactions,
};
