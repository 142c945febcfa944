import { z } from "zod";
import { readEntriesAt } from "../../adapters/store/entries";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { idSchema, textSchema } from "../../kernel/catalogue/names";
import { intentIdOf, jtiSchema } from "../../kernel/intents/envelope";
import { FINAL_STATUSES, OPEN_STATUSES } from "../../kernel/intents/status";
import { viewOfRow, type IntentView } from "./intent-view";
import { searchKeyOf } from "./projection";

export const pageLimitSchema = z.coerce.number().int().min(1).max(200).default(50);

export const intentQuerySchema = z.object({
  jti: jtiSchema.optional(),
  status: z.enum([...OPEN_STATUSES, ...FINAL_STATUSES]).optional(),
  open: z.literal("1").optional().describe("Only those whose status can still change"),
  payee: idSchema.optional(),
  reference: textSchema(140).optional().describe("Part of the reference, whatever its case and punctuation"),
  /** The `next` of the page before. */
  cursor: z.coerce.number().int().min(0).optional(),
  limit: pageLimitSchema,
});

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/**
 * Most intents executed, so any other status is the quicker way in. SQLite would go through all of the agent's
 * intents, unless the double negative keeps it off that index.
 */
export function ofAgent(agent: string | undefined, status: string | { in: string[] } | undefined) {
  const isRare = status !== undefined && status !== "executed";
  return isRare && agent !== undefined ? { status, NOT: { agent: { not: agent } } } : { status, agent };
}

/** The caller's own intents, newest first. */
export async function listIntents(
  gateway: Gateway,
  { realm, agent }: AgentCaller,
  { jti, status, open, payee, reference, cursor, limit }: z.infer<typeof intentQuerySchema>,
): Promise<Page<IntentView>> {
  const id = jti && intentIdOf(gateway.crypto, gateway.peek(), agent, jti);
  const rows = await gateway.store.db.intent.findMany({
    where: {
      realm,
      id,
      ...ofAgent(agent, open ? { in: OPEN_STATUSES.filter((one) => one === (status ?? one)) } : status),
      payee,
      reference: reference === undefined ? undefined : { contains: searchKeyOf(reference) },
      entry: { lt: cursor },
    },
    orderBy: { entry: "desc" },
    take: limit + 1,
  });
  const page = rows.slice(0, limit);
  const entries = await readEntriesAt(
    gateway.store.db,
    realm,
    page.map(({ entry }) => Number(entry)),
  );
  const plans = new Map(
    entries.map(({ leaf }) => {
      const { id, source } = (JSON.parse(leaf) as Entry<"intent.propose">).command;
      return [id, source.kind === "plan" && { plan: source.plan }];
    }),
  );
  return {
    items: page.map((row) => ({ ...viewOfRow(row), ...plans.get(row.id) })),
    next: rows.length > limit ? String(rows[limit - 1]!.entry) : null,
  };
}
