import { chainTo } from "../../kernel/grants/grant";
import type { Charge } from "../../kernel/grants/limits";
import type { Proposal } from "../../kernel/intents/proposal";
import { grantNamed } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { remainingOf } from "../grants/remaining";

/** Who is asking, on whose authority, and what is left of it for each of `charges`. */
export function authorityBehind(
  state: RealmState,
  { agent: id, grant, model }: Pick<Proposal, "agent" | "grant" | "model">,
  charges: Omit<Charge, "minor">[],
  time: number,
) {
  const agent = state.agents.get(state.agents.get(id)!.root)!;
  const leaf = grantNamed(state, grant);
  const chain = leaf?.agent === id ? chainTo(state.grants, leaf) : [];
  return {
    agent: { id: agent.id, name: agent.name, owner: agent.owner, subAgent: id !== agent.id, model },
    chain: chain.map(({ id: link, terms, agent: holder, issuers }) => ({
      id: link,
      label: terms.label,
      holder: state.agents.get(holder)!.name,
      issuers: [...issuers],
    })),
    remaining: (chain.length > 0 ? charges : []).map((charge) => ({
      limits: remainingOf(state, chain, ["limits"], charge, time),
      unattended: remainingOf(state, chain, ["limits", "unattended"], charge, time),
    })),
  };
}

export type AuthorityView = ReturnType<typeof authorityBehind>;
