import { z } from "zod";
import type { BankLine } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import { executionKey } from "../../kernel/bank/executions";
import { OUTCOMES } from "../../kernel/bank/outcome";
import { digestSchema, idSchema, textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";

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

/** A status report names no account, so history says which one the payment left. */
const ON_ACCOUNT = `(l."account" = ? OR (l."account" IS NULL AND EXISTS (SELECT 1 FROM "Memo" m
  WHERE m."realm" = l."realm" AND m."key" = '${executionKey("")}' || l."intent" AND replace(m."value", ?, '') <> m."value")))`;

/** A line about a payment of ours may have none of the bank's words, and is shown with its intent's. */
const HOLDING = `(l."search" LIKE ? OR EXISTS (SELECT 1 FROM "Intent" i WHERE i."id" = l."intent" AND (
  i."reference" LIKE ? OR upper(i."id") LIKE ? OR i."payee" IN (SELECT p."id" FROM "Profile" p
    WHERE p."realm" = ? AND p."kind" = 'payee' AND p."search" LIKE ?))))`;

/** The newest lines that pass the filters of a query. */
export async function findLines(
  { store, id: realm }: Gateway,
  query: object,
  limit: number,
): Promise<BankLine[]> {
  const { q, cursor, open, account, ...equal } = filterSchema.parse(query);
  const text = foldText(q ?? "");
  const clauses: [sql: string, ...values: (string | number)[]][] = [];
  for (const [column, value] of Object.entries({ realm, ...equal }))
    if (value) clauses.push([`l."${column}" = ?`, value]);
  if (open) clauses.push([`l."open" = TRUE`]);
  if (cursor !== undefined) clauses.push([`l."sequence" < ?`, cursor]);
  if (account) clauses.push([ON_ACCOUNT, account, `"account":"${account}"`]);
  if (text)
    clauses.push([HOLDING, `%${text}%`, `%${text}%`, text.length >= 8 ? `${text}%` : "", realm, `%${text}%`]);
  let count = 0;
  const where = clauses.map(([sql]) => sql).join(" AND ");
  const found = await store.db.$queryRawUnsafe<{ id: string }[]>(
    `SELECT l."id" FROM "BankLine" l WHERE ${store.dialect === "sqlite" ? where : where.replaceAll("?", () => `$${++count}`)}
     ORDER BY l."sequence" DESC LIMIT ${limit}`,
    ...clauses.flatMap(([, ...values]) => values),
  );
  const rows = await store.db.bankLine.findMany({ where: { realm, id: { in: found.map(({ id }) => id) } } });
  return rows.sort((one, other) => Number(other.sequence - one.sequence));
}
