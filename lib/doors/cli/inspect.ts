import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { printable } from "../../formats/file-problems";
import { inspect, type InspectedRecord, type Inspection } from "../../formats/inspect";
import { invoiceOptionsSchema } from "../../formats/tables/invoice-list";
import { orThrow, parseWith } from "../../kernel/refusal";

const SHOWN_RECORDS = 50;

const lineOf = (record: InspectedRecord) =>
  `  ${printable(Object.values(record).filter(Boolean).join("  "))}`;

export function printFindings({ problems, warnings }: Pick<Inspection, "problems" | "warnings">) {
  for (const { message } of warnings) console.log(`Warning: ${printable(message)}`);
  for (const { message } of problems) console.log(`Problem: ${printable(message)}`);
}

function print({ kind, records, groupStatuses = [], problems, warnings }: Inspection) {
  console.log(`${kind}: ${records.length} ${records.length === 1 ? "record" : "records"}`);
  for (const record of [...groupStatuses, ...records.slice(0, SHOWN_RECORDS)]) console.log(lineOf(record));
  if (records.length > SHOWN_RECORDS)
    console.log(`  and ${records.length - SHOWN_RECORDS} more, which --json lists`);
  printFindings({ problems, warnings });
  console.log(problems.length === 0 ? "It can be imported." : "It cannot be imported.");
}

export async function inspectFile(file: string, { json, ...given }: { json?: boolean }): Promise<void> {
  const found = await stat(file);
  if (!found.isFile()) throw new Error(`${file} is not a file`);
  const inspection = await inspect(
    () => createReadStream(file),
    found.size,
    orThrow(parseWith(invoiceOptionsSchema, given)),
  );
  if (inspection.problems.length > 0) process.exitCode = 1;
  if (json) console.log(JSON.stringify(inspection));
  else print(inspection);
}
