import { createHash } from "node:crypto";
import { z } from "zod";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { FileProblems } from "../../formats/file-problems";
import { invoiceOptionsSchema } from "../../formats/tables/invoice-list";
import { groupBy } from "../../kernel/group-by";
import { formatMoney, money } from "../../kernel/money/money";
import { isRefusal, parseWith, type ExplainedReason, type Refusal } from "../../kernel/refusal";
import { profileNames } from "../grants/names";
import { importBills, IMPORTERS } from "./import-bills";
import { compareBills } from "./log-bills";
import { matchInvoices, type MatchedBill } from "./match-invoices";

const SHOWN_ROWS = 500;

const requestSchema = invoiceOptionsSchema.extend({
  file: z.instanceof(Uint8Array),
  name: z.string(),
  /** Pays the bills in its currency that name no account. */
  account: z.string().toLowerCase().optional(),
});

export interface InvoiceImport {
  /** Absent when the file has problems. */
  counts?: { invoices: number; added: number; changed: number; removed: number };
  /** The rows that were left out, each with its reason. */
  skipped: ExplainedReason[];
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}

export interface InvoicePreview extends InvoiceImport {
  /** The first of them. */
  bills: (MatchedBill & { name: string })[];
  /** What the file says is owed, in each currency. */
  owed: string[];
}

export const checkImporter = (gateway: Gateway, caller: PersonCaller) =>
  checkRole(gateway, caller, IMPORTERS);

async function readFile(gateway: Gateway, caller: PersonCaller | undefined, input: unknown) {
  const request = (caller && (await checkImporter(gateway, caller))) ?? parseWith(requestSchema, input);
  if (isRefusal(request)) return request;
  const findings = new FileProblems();
  const read = await gateway.readList("invoices", request.file, {
    currency: request.currency,
    dates: request.dates,
  });
  findings.problems.push(...read.problems);
  findings.warnings.push(...read.warnings);
  const { bills, skipped: strangers } = await matchInvoices(
    gateway,
    read.invoices,
    request.account,
    findings,
  );
  const skipped = [...read.skipped, ...strangers].sort((one, other) => one.row - other.row);
  return { request, bills, report: { skipped, problems: findings.problems, warnings: findings.warnings } };
}

function owedBy(bills: MatchedBill[]): string[] {
  const amounts = groupBy(
    bills.map(({ amount }) => money(amount)),
    ({ currency }) => currency,
  );
  return [...amounts].map(([currency, own]) =>
    formatMoney({ currency, minor: own.reduce((sum, { minor }) => sum + minor, 0n) }),
  );
}

/** What importing a file would do. It changes nothing. */
export async function previewInvoices(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<InvoicePreview | Refusal> {
  const read = await readFile(gateway, caller, input);
  if (isRefusal(read)) return read;
  const { bills, report } = read;
  if (report.problems.length > 0) return { ...report, bills: [], owed: [] };
  const compared = await compareBills(gateway, bills);
  if (isRefusal(compared)) return compared;
  const first = bills.slice(0, SHOWN_ROWS);
  const names = await profileNames(
    gateway,
    "payee",
    first.map(({ payee }) => payee),
  );
  const shown = first.map((bill) => ({ ...bill, name: names.get(bill.payee) ?? bill.payee }));
  return { ...report, counts: compared.counts, bills: shown, owed: owedBy(bills) };
}

/** Makes a file the whole ledger. If it has a problem, the ledger stays as it was. The command line has no `caller`. */
export async function importInvoices(
  gateway: Gateway,
  caller: PersonCaller | undefined,
  input: unknown,
): Promise<InvoiceImport | Refusal> {
  const read = await readFile(gateway, caller, input);
  if (isRefusal(read)) return read;
  const { request, bills, report } = read;
  if (report.problems.length > 0) return report;
  const file = { name: request.name, digest: createHash("sha256").update(request.file).digest("hex") };
  const counts = await importBills(gateway, { bills, file, skipped: report.skipped.length, caller });
  return isRefusal(counts) ? counts : { ...report, counts };
}
