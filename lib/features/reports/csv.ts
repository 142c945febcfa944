import { setImmediate } from "node:timers/promises";
import Papa from "papaparse";
import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import { formatDecimal } from "../../kernel/money/money";
import type { ExplainedReason } from "../../kernel/refusal";
import { payeeName } from "../evidence/names";
import { fateOf } from "../intents/fate";
import { personNames } from "../people/names";
import { approvalsOf, isOfAgent } from "./approvals-of";

const PAGE_ROWS = 200;
const COLUMNS = [
  "intent",
  "entry",
  "time",
  "agent",
  "operation",
  "payee",
  "payee_name",
  "amount",
  "currency",
  "reference",
  "status",
  "reasons",
  "settlement",
  "risk",
  "parameters",
  "held_for",
  "approvers",
  "approver_names",
  "outcome",
  "money",
];
/**
 * Where a formula could start. A cell with a comma is quoted, but a spreadsheet set to another separator does not
 * see those quotes, and starts a cell after a semicolon, a tab or a line break too.
 */
const FORMULA_START = /^(?=[\s"]*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?="*[+\-@＋－＠]|[ "]*[=＝])/gu;
/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\ufeff";

/** Rows of CSV in which no cell can become a formula. */
export function csvRows(rows: (string | number | bigint | null | undefined)[][]): string {
  const inert = rows.map((row) => row.map((cell) => String(cell ?? "").replace(FORMULA_START, "'")));
  return `${Papa.unparse(inert)}\r\n`;
}

export const csvHead = (columns = COLUMNS) => BYTE_ORDER_MARK + csvRows([columns]);

export async function csvOfIntents(gateway: Gateway, chosen: Intent[]): Promise<string> {
  const nameOf = await personNames(gateway);
  const approvals = await approvalsOf(gateway, chosen);
  const rows = [];
  for (const intent of chosen) {
    const { holds, approvers } = approvals.get(intent.id)!;
    const { payee, currency, amountMinor, params } = intent;
    rows.push([
      intent.id,
      intent.entry,
      new Date(Number(intent.time)).toISOString(),
      intent.agent,
      intent.operation,
      payee,
      payee && (await payeeName(gateway, payee)),
      currency && formatDecimal({ minor: amountMinor!, currency }),
      currency,
      (JSON.parse(params) as { reference?: string }).reference,
      intent.status,
      (JSON.parse(intent.reasons) as ExplainedReason[]).map(({ code }) => code).join(" "),
      intent.settlement,
      intent.risk,
      params,
      holds.map(({ code }) => code).join(" "),
      approvers.join(" "),
      approvers.map(nameOf).join(", "),
      fateOf(intent),
      intent.money,
    ]);
  }
  return csvRows(rows);
}

/** One row for each intent decided by the entries from `start` up to `end`. */
export async function* csvText(
  gateway: Gateway,
  start: number,
  end: number,
  agent?: string,
): AsyncGenerator<string> {
  yield csvHead();
  for (let from = start; ; await setImmediate()) {
    const where = { realm: gateway.id, entry: { gte: from, lt: end } };
    const intents = await gateway.store.db.intent.findMany({
      where,
      orderBy: { entry: "asc" },
      take: PAGE_ROWS,
    });
    if (intents.length === 0) return;
    from = Number(intents.at(-1)!.entry) + 1;
    const chosen = intents.filter((intent) => isOfAgent(intent.agent, agent));
    if (chosen.length > 0) yield await csvOfIntents(gateway, chosen);
  }
}
