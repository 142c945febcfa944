import { readInvoiceList } from "./invoice-list";
import { readPayeeList } from "./payee-list";

export const LIST_READERS = { payees: readPayeeList, invoices: readInvoiceList };

export type ListKind = keyof typeof LIST_READERS;
