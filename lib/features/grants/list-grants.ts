import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { chainTo, type Grant } from "../../kernel/grants/grant";
import { hasRole } from "../../kernel/lookup";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { grantView, isEnded, statusOf, type GrantView } from "./grant-view";
import { OVERSEERS, profileNames } from "./names";

const PAGE_ROWS = 60;

interface GrantFilter {
  q?: string;
  /** Without it, the grants that have not ended. */
  status?: string;
  /** An enrolled agent, whose sub-agents are included. */
  agent?: string;
  /** A grant, whose descendants are included. */
  under?: string;
  cursor?: string;
}

export type GrantRow = GrantView & { level: number };

/** The grants that match, each under its ancestors, in the order in which a tree is read. */
function treeOrder(state: RealmState, { q = "", status, agent, under }: GrantFilter, time: number) {
  const shown = new Set<Grant>();
  const wanted = foldText(q);
  for (const grant of state.grants.values()) {
    const chain = chainTo(state.grants, grant);
    const own = statusOf(chain, time);
    const holder = state.agents.get(grant.agent)!;
    const statusFits = ["all", own, isEnded(own) ? "ended" : undefined].includes(status);
    if (!statusFits || (agent && holder.root !== agent)) continue;
    if (under && !chain.some(({ id }) => id === under)) continue;
    if (wanted && !foldText(`${grant.terms.label} ${holder.name} ${holder.id} ${grant.id}`).includes(wanted))
      continue;
    for (const link of chain) shown.add(link);
  }
  const children = new Map<string | undefined, Grant[]>();
  for (const grant of shown) {
    if (!children.get(grant.parent)?.push(grant)) children.set(grant.parent, [grant]);
  }
  const below = (parent: string | undefined, level: number): { grant: Grant; level: number }[] =>
    (children.get(parent) ?? []).flatMap((grant) => [{ grant, level }, ...below(grant.id, level + 1)]);
  return below(undefined, 0);
}

export async function listGrants(gateway: Gateway, caller: PersonCaller, filter: GrantFilter) {
  const page = await readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const all = treeOrder(state, filter, time);
    const start = Math.max(
      0,
      all.findIndex(({ grant }) => grant.id === filter.cursor),
    );
    const rows = all
      .slice(start, start + PAGE_ROWS)
      .map(({ grant, level }): GrantRow => ({ ...grantView(state, grant, time), level }));
    return { rows, mayEdit: hasRole(person, "admin"), next: all[start + PAGE_ROWS]?.grant.id };
  });
  if (isRefusal(page)) return page;
  return {
    ...page,
    people: await profileNames(
      gateway,
      "person",
      page.rows.flatMap(({ issuers }) => issuers),
    ),
  };
}
