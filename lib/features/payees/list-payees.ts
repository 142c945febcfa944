import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { idSchema, textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { Grant } from "../../kernel/grants/grant";
import { allowsPayee } from "../../kernel/grants/scope";
import { allows, permissionFor } from "../../kernel/grants/terms";
import type { Payee } from "../../kernel/state";
import { liveChains } from "../grants/authority";
import { pageLimitSchema, type Page } from "../intents/list-intents";

const SCAN_ROWS = 1000;

export const payeeQuerySchema = z.object({
  q: textSchema(140).optional(),
  cursor: idSchema.optional(),
  limit: pageLimitSchema,
});

interface PayeeView {
  id: string;
  name: string;
  country: string;
}

export function reachesPayee(chain: Grant[], payee: Payee): boolean {
  return chain.at(-1)!.terms.permissions.some(({ operation }) =>
    chain.every(({ terms }) => {
      const permission = permissionFor(terms, operation);
      return permission && allowsPayee(permission, payee) && allows(permission.countries, payee.country);
    }),
  );
}

/** The payees that the caller could pay, by id. An agent never sees bank details. */
export async function listPayees(
  gateway: Gateway,
  { realm, agent }: AgentCaller,
  { q = "", cursor, limit }: z.infer<typeof payeeQuerySchema>,
): Promise<Page<PayeeView>> {
  const items: PayeeView[] = [];
  // Most agents can pay most payees, so the first read is only as long as the page.
  for (let after = cursor, take = limit + 1; items.length <= limit; take = SCAN_ROWS) {
    const rows = await gateway.store.db.profile.findMany({
      where: { realm, kind: "payee", current: true, id: { gt: after }, search: { contains: foldText(q) } },
      orderBy: { id: "asc" },
      select: { id: true, content: true },
      take,
    });
    await gateway.read((state, time) => {
      const chains = liveChains(state, agent, time);
      for (const { id, content } of rows) {
        const payee = state.payees.get(id);
        if (!payee || payee.blocked || !chains.some((chain) => reachesPayee(chain, payee))) continue;
        items.push({ id, name: profileIn(content).name, country: payee.country });
      }
    });
    if (rows.length < take) break;
    after = rows.at(-1)!.id;
  }
  return { items: items.slice(0, limit), next: items.length > limit ? items[limit - 1]!.id : null };
}
