import type { BankLine } from "../../../prisma/generated/sqlite/client";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { lineIdSchema } from "../../kernel/bank/handling";
import type { ClosingReason, MatchOutcome } from "../../kernel/bank/outcome";
import { refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import type { Page } from "../intents/list-intents";
import { authorityBehind, type Authority } from "./authority-behind";
import { findLines } from "./find-lines";
import type { LineText } from "./line-text";

const PAGE_LINES = 50;

export interface LineView extends Pick<
  BankLine,
  | "id"
  | "file"
  | "account"
  | "day"
  | "direction"
  | "amount"
  | "authorized"
  | "rule"
  | "open"
  | "owner"
  | "note"
> {
  outcome: MatchOutcome;
  text: LineText;
  version: number;
  closedAt: number | undefined;
  reason: ClosingReason | null;
  authority: Authority | undefined;
}

export async function viewOfLine(gateway: Gateway, row: BankLine): Promise<LineView> {
  const { id, file, account, day, direction, amount, authorized, rule, open, owner, note } = row;
  return {
    ...{ id, file, account, day, direction, amount, authorized, rule, open, owner, note },
    outcome: row.outcome as MatchOutcome,
    text: JSON.parse(row.text) as LineText,
    version: Number(row.version),
    closedAt: row.closedAt === null ? undefined : Number(row.closedAt),
    reason: row.reason as ClosingReason | null,
    authority: row.intent ? await authorityBehind(gateway, row.intent) : undefined,
  };
}

/** Newest first. */
export async function listLines(
  gateway: Gateway,
  caller: PersonCaller,
  query: object,
): Promise<Page<LineView> | Refusal> {
  const fault = await checkRole(gateway, caller, ROLES);
  if (fault) return fault;
  const rows = await findLines(gateway, query, PAGE_LINES + 1);
  const items = [];
  for (const row of rows.slice(0, PAGE_LINES)) items.push(await viewOfLine(gateway, row));
  return { items, next: rows.length > PAGE_LINES ? String(rows[PAGE_LINES - 1]!.sequence) : null };
}

export async function readLine(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<LineView | Refusal> {
  const fault = await checkRole(gateway, caller, ROLES);
  if (fault) return fault;
  const where = { realm_id: { realm: gateway.id, id } };
  const row = lineIdSchema.safeParse(id).success && (await gateway.store.db.bankLine.findUnique({ where }));
  return row ? viewOfLine(gateway, row) : refuse("absent", "not_found", "There is no such line");
}
