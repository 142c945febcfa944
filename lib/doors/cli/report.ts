import type { Grouping } from "../../features/reports/figures";
import { report, type ReportRow } from "../../features/reports/report";
import { figureLines } from "../../features/reports/wording";
import { displayMoney } from "../../kernel/money/display";
import { isRefusal } from "../../kernel/refusal";
import { withRealm, type RealmOptions } from "./with-realm";

function tableOf(by: Grouping, rows: ReportRow[]): string[] {
  const cells = [
    [by, "status", "count", "amount"],
    ...rows.map(({ key, status, money, count, amount, currency }) => [
      key ?? "(none)",
      money === "play" && amount ? `${status} (play money)` : status,
      count.toLocaleString("en"),
      amount ? displayMoney(`${amount} ${currency}`) : "",
    ]),
  ];
  const widths = cells[0]!.map((_name, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]!.length), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, at) => (at < 2 ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!)))
      .join("  ")
      .trimEnd(),
  );
}

export async function printReport({
  by,
  json,
  ...options
}: RealmOptions & { by: Grouping; json?: boolean; zone: string }) {
  const found = await withRealm(options, (gateway) => report(gateway, by, options));
  if (isRefusal(found))
    throw new Error(
      found.field ? `--${found.field}: ${found.message.replace(`${found.field}: `, "")}` : found.message,
    );
  if (json) return console.log(JSON.stringify(found));
  if (found.figures.count === 0) return console.log("No intents were proposed in this period.");
  console.log([...tableOf(by, found.rows), "", ...figureLines(found.figures)].join("\n"));
}
