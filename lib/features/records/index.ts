import "server-only";

export { checkImporter, importInvoices, previewInvoices, type InvoicePreview } from "./import-file";
export { listBills, listImports } from "./read-bills";
export { readRecord } from "./read-record";
export type { RecordView } from "./record-view";
