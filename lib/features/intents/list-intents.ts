import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { intentIdOf, jtiSchema } from "../../kernel/intents/envelope";
import { FINAL_STATUSES, OPEN_STATUSES } from "../../kernel/intents/status";
import { viewOfRow, type IntentView } from "./intent-view";

export const pageLimitSchema = z.coerce.number().int().min(1).max(200).default(50);

export const intentQuerySchema = z.object({
  jti: jtiSchema.optional(),
  status: z.enum([...OPEN_STATUSES, ...FINAL_STATUSES]).optional(),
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
export function ofAgent(agent: string | undefined, status: string | undefined) {
  const isRare = status !== undefined && status !== "executed";
  return isRare && agent !== undefined ? { status, NOT: { agent: { not: agent } } } : { status, agent };
}

/** The caller's own intents, newest first. */
export async function listIntents(
  gateway: Gateway,
  { realm, agent }: AgentCaller,
  { jti, status, cursor, limit }: z.infer<typeof intentQuerySchema>,
): Promise<Page<IntentView>> {
  const id = jti && intentIdOf(gateway.crypto, gateway.peek(), agent, jti);
  const rows = await gateway.store.db.intent.findMany({
    where: { realm, id, ...ofAgent(agent, status), entry: { lt: cursor } },
    orderBy: { entry: "desc" },
    take: limit + 1,
  });
  return {
    items: rows.slice(0, limit).map(viewOfRow),
    next: rows.length > limit ? String(rows[limit - 1]!.entry) : null,
  };
}
