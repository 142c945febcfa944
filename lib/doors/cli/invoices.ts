import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { importInvoices } from "../../features/records/import-file";
import { MAX_TABLE_BYTES } from "../../formats/tables/open-sheets";
import { orThrow } from "../../kernel/refusal";
import { printFindings } from "./inspect";
import { withRealm, type RealmOptions } from "./with-realm";

type Options = RealmOptions & { json?: boolean; currency?: string; dates?: string; account?: string };

export async function loadInvoices(path: string, options: Options): Promise<void> {
  const found = await stat(path);
  if (!found.isFile()) throw new Error(`${path} is not a file`);
  if (found.size > MAX_TABLE_BYTES) throw new Error("A list is at most 10 MB");
  const { currency, dates, account } = options;
  const request = { file: await readFile(path), name: basename(path), currency, dates, account };
  const { counts, ...report } = orThrow(
    await withRealm(options, (gateway) => importInvoices(gateway, undefined, request)),
  );
  if (!counts) process.exitCode = 1;
  if (options.json) return console.log(JSON.stringify({ ...counts, ...report }));
  printFindings({ ...report, warnings: [...report.warnings, ...report.skipped] });
  if (!counts) return console.error("The file has problems, so the ledger is as it was.");
  const { invoices, added, removed } = counts;
  console.log(`Invoices in the ledger: ${invoices} (${added} added, ${removed} removed).`);
  if (report.skipped.length > 0) console.log(`Left out: ${report.skipped.length}.`);
}
