import { readLogged } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { chainOf, operationOf } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { fateOf, type Fate } from "../intents/fate";
import { chainAsAt } from "../evidence/authority-trail";
import { profileAt } from "../payees/profile-at";

/** Why a debit was allowed: its intent, who approved it, and the grants that lead back to people. */
export interface Authority {
  intent: string;
  status: Fate;
  time: number;
  agent: string;
  operation: string;
  amount: string | undefined;
  payee: string | undefined;
  reference: string | undefined;
  approvals: { person: string; time: number }[];
  /** From the root down. */
  chain: { id: string; label: string; agent: string; issuers: string[] }[];
}

export async function authorityBehind(gateway: Gateway, id: string): Promise<Authority | undefined> {
  const { store, id: realm } = gateway;
  const row = await store.db.intent.findUnique({ where: { id } });
  if (row?.realm !== realm) return undefined;
  const { command, outcome } = await readLogged<"intent.propose">(store.db, realm, row.entry);
  const subjects = command.source.kind === "batch" ? [id, command.source.batch] : [id];
  const votes = await store.db.vote.findMany({
    where: { realm, subject: { in: subjects }, decision: "approve" },
  });
  const approvals = votes
    .map(({ person, time }) => ({ person, time: Number(time) }))
    .sort((first, second) => first.time - second.time);
  const ofPlan = outcome.findings?.planApproval;
  const state = gateway.peek();
  const nameOf = (agent: string) => state.agents.get(agent)!.name;
  const chain = chainOf(state, row.grant).map(({ id: grant, terms, agent, issuers }) => ({
    id: grant,
    label: terms.label,
    agent: nameOf(agent),
    issuers,
  }));
  const payee = row.payee && (await profileAt(gateway, "payee", row.payee, Number(row.entry)));
  return {
    intent: id,
    status: fateOf(row),
    time: Number(row.time),
    agent: nameOf(state.agents.get(row.agent)!.root),
    operation: operationOf(state, command.action).title,
    amount: row.currency ? formatMoney({ minor: row.amountMinor!, currency: row.currency }) : undefined,
    payee: payee ? profileIn(payee).name : (row.payee ?? undefined),
    reference: (JSON.parse(row.params) as { reference?: string }).reference,
    approvals: ofPlan ? [ofPlan, ...approvals] : approvals,
    chain: await chainAsAt(gateway, chain, Number(row.entry)),
  };
}
