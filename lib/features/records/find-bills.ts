import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { idSchema, textSchema } from "../../kernel/catalogue/names";
import { paramOfType } from "../../kernel/catalogue/operation";
import { permissionFor, type Permission } from "../../kernel/grants/terms";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { spellingOf } from "../../kernel/references/numbers";
import type { RealmState } from "../../kernel/state";
import type { Bill } from "../../sdk/tool-wire";
import { liveChains } from "../grants/authority";
import { pageLimitSchema, type Page } from "../intents/list-intents";
import { seesInvoice } from "../plans/providers/provider";
import { withBalances } from "./balances";

const SCAN_ROWS = 500;

export const billQuerySchema = z.object({
  q: textSchema(140).optional().describe("Part of the bill's number"),
  payee: idSchema.optional(),
  dueBy: z.iso.date("Write a day as YYYY-MM-DD").optional(),
  cursor: textSchema(300)
    .regex(/^\d{4}-\d\d-\d\d ./, "Give the `next` of the page before")
    .optional(),
  limit: pageLimitSchema,
});

/** For each way in which the agent could pay a bill by itself, what every link of that chain allows. */
function payingScopes(state: RealmState, agent: string, time: number): Permission[][] {
  const direct = liveChains(state, agent, time).filter(
    (chain) => !chain.some(({ terms }) => terms.plansOnly),
  );
  return direct.flatMap((chain) =>
    chain.at(-1)!.terms.permissions.flatMap(({ operation }) => {
      const { definition } = currentOperation(state, operation)!;
      const permissions = chain.flatMap(({ terms }) => permissionFor(terms, operation) ?? []);
      return definition.exposure && paramOfType(definition, "payee") && permissions.length === chain.length
        ? [permissions]
        : [];
    }),
  );
}

/** The listed bills that the caller could pay, earliest due first. */
export async function findBills(
  gateway: Gateway,
  { realm, agent }: AgentCaller,
  { q, payee, dueBy, cursor = "", limit }: z.infer<typeof billQuerySchema>,
): Promise<Page<Bill>> {
  const { db } = gateway.store;
  const scopes = await gateway.read((state, time) => payingScopes(state, agent, time));
  const seen: Parameters<typeof withBalances>[2] = [];
  for (
    let last = { dueOn: cursor.slice(0, 10), id: cursor.slice(11) };
    scopes.length > 0 && seen.length <= limit;
  ) {
    const rows = await db.bill.findMany({
      where: {
        realm,
        status: "listed",
        payee,
        folded: q === undefined ? undefined : { contains: spellingOf(q) },
        dueOn: { gte: last.dueOn, lte: dueBy },
        OR: [{ dueOn: { gt: last.dueOn } }, { id: { gt: last.id } }],
      },
      orderBy: [{ dueOn: "asc" }, { id: "asc" }],
      take: SCAN_ROWS,
    });
    seen.push(
      ...rows.filter((bill) => scopes.some((permissions) => seesInvoice({ gateway, permissions }, bill))),
    );
    if (rows.length < SCAN_ROWS) break;
    last = rows.at(-1)!;
  }
  const page = seen.slice(0, limit);
  const items = (await withBalances(db, realm, page)).map(({ remaining, waitingMinor, ...bill }) => ({
    number: bill.reference,
    payee: bill.payee,
    account: bill.account,
    dueOn: bill.dueOn,
    amount: bill.amount,
    remaining: formatMoney({
      ...remaining,
      minor: remaining.minor > waitingMinor ? remaining.minor - waitingMinor : 0n,
    }),
  }));
  return { items, next: seen.length > limit ? `${page.at(-1)!.dueOn} ${page.at(-1)!.id}` : null };
}
