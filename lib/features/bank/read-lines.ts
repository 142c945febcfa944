import { z } from "zod";
import type { BankLine, Prisma } from "../../../prisma/generated/sqlite/client";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { lineIdSchema } from "../../kernel/bank/handling";
import { OUTCOMES, type ClosingReason, type MatchOutcome } from "../../kernel/bank/outcome";
import { digestSchema, idSchema, textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import type { Page } from "../intents/list-intents";
import { authorityBehind, type Authority } from "./authority-behind";
import type { LineText } from "./line-text";

const PAGE_LINES = 50;

/** A filter that makes no sense is ignored, since it comes from an address that anybody can type. */
const filter = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const filterSchema = z.object({
  open: filter(z.literal(true)),
  outcome: filter(z.enum(OUTCOMES)),
  account: filter(idSchema),
  owner: filter(idSchema),
  file: filter(digestSchema),
  q: filter(textSchema(140)),
  cursor: filter(z.coerce.number().int().min(0)),
});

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
  const { q, cursor, ...equal } = filterSchema.parse(query);
  const where: Prisma.BankLineWhereInput = {
    realm: gateway.id,
    ...equal,
    sequence: { lt: cursor },
    search: q && { contains: foldText(q) },
  };
  const rows = await gateway.store.db.bankLine.findMany({
    where,
    orderBy: { sequence: "desc" },
    take: PAGE_LINES + 1,
  });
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
