import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { importInvoices } from "../../features/plans/invoice-import";
import { syntaxOf } from "../../formats/syntax";
import { printFindings } from "./inspect";
import { withRealm, type RealmOptions } from "./with-realm";

export async function loadInvoices(file: string, options: RealmOptions & { json?: boolean }): Promise<void> {
  const found = await stat(file);
  if (!found.isFile()) throw new Error(`${file} is not a file`);
  const syntax = await syntaxOf(createReadStream(file), found.size);
  if (typeof syntax === "object") throw new Error(syntax.message);
  const result = await withRealm(options, (gateway) => importInvoices(gateway, createReadStream(file)));
  const isRefused = result.problems.length > 0;
  if (isRefused) process.exitCode = 1;
  if (options.json) return console.log(JSON.stringify(result));
  printFindings(result);
  if (isRefused) console.error("The file has problems, so the ledger is as it was.");
  else
    console.log(
      `Invoices in the ledger: ${result.invoices} (${result.added} added, ${result.removed} removed).`,
    );
}
