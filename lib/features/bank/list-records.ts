import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { LINES_PER_ENTRY } from "../../kernel/bank/bank-file";
import { textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { allows, permissionFor } from "../../kernel/grants/terms";
import { recordKey } from "../../kernel/intents/tallies";
import { currentOperations } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { RECORD_STATES } from "../../kernel/refunds/bank-record";
import type { BankRecordView } from "../../sdk/bank-wire";
import { liveChains } from "../grants/authority";
import { pageLimitSchema, type Page } from "../intents/list-intents";
import { loadMemos } from "./executions";
import { findRecord } from "./records";

export const recordQuerySchema = z.object({
  state: z.enum(RECORD_STATES).describe("`received` payments can be refunded, and `failed` ones repaired"),
  q: textSchema(140).optional().describe("Part of a received payment's payer, reference or amount"),
  cursor: z.coerce.number().int().min(0).optional(),
  limit: pageLimitSchema,
});

type Query = z.infer<typeof recordQuerySchema>;

/** The accounts on whose records of this kind the agent may act. */
const accountsOf = (gateway: Gateway, agent: string, wanted: Query["state"]) =>
  gateway.read((state, time) => {
    const names = currentOperations(state).flatMap(({ name, bankRecord }) =>
      bankRecord?.state === wanted ? name : [],
    );
    const chains = liveChains(state, agent, time);
    return [...state.accounts.keys()].filter((account) =>
      names.some((name) =>
        chains.some((chain) =>
          chain.every(({ terms }) => allows(permissionFor(terms, name)?.accounts, account)),
        ),
      ),
    );
  });

/** Ids with their place in the log, newest first. */
async function candidates(
  { store: { db }, id: realm }: Gateway,
  accounts: string[],
  { state, q = "", cursor, limit }: Query,
) {
  const page = { orderBy: { sequence: "desc" }, take: limit + 1 } as const;
  const sequence = { lt: cursor };
  if (state === "received") {
    const where = {
      realm,
      outcome: "credit",
      account: { in: accounts },
      search: { contains: foldText(q) },
      sequence,
    };
    return db.bankLine.findMany({ where, ...page, select: { id: true, sequence: true } });
  }
  const lines = await db.bankLine.findMany({
    where: { realm, outcome: { in: ["returned", "rejected"] }, sequence },
    ...page,
  });
  const refused = await db.intent.findMany({
    where: { realm, status: "failed", entry: { lt: cursor && Math.ceil(cursor / LINES_PER_ENTRY) } },
    orderBy: { entry: "desc" },
    take: limit + 1,
  });
  return [
    ...lines.map((line) => ({ id: line.intent, sequence: line.sequence })),
    ...refused.map(({ id, entry }) => ({ id, sequence: entry * BigInt(LINES_PER_ENTRY) })),
  ].sort((first, second) => Number(second.sequence - first.sequence));
}

/** The payments that the caller could refund or repair. A page can be short and still have a next. */
export async function listRecords(
  gateway: Gateway,
  { agent }: AgentCaller,
  query: Query,
): Promise<Page<BankRecordView>> {
  const accounts = await accountsOf(gateway, agent, query.state);
  const found = accounts.length > 0 ? await candidates(gateway, accounts, query) : [];
  const items = [];
  for (const id of new Set(found.slice(0, query.limit).flatMap((row) => row.id ?? []))) {
    const record = await findRecord(gateway, id);
    if (!record?.execution.owed || !accounts.includes(record.execution.account)) continue;
    const { account, amount, owed } = record.execution;
    const key = recordKey(account, id);
    const minor = money(owed).minor - BigInt((await loadMemos(gateway, [key])).get(key)?.usedMinor ?? 0);
    const { counterparty, ...details } = record.details;
    const remaining = formatMoney({ ...money(owed), minor });
    if (minor > 0n) items.push({ id, account, amount, remaining, name: counterparty.name, ...details });
  }
  return { items, next: found.length > query.limit ? String(found[query.limit - 1]!.sequence) : null };
}
