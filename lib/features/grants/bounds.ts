import { z } from "zod";
import type { Change } from "../../kernel/all-changes";
import { coversAgent } from "../../kernel/budgets/budget";
import { chainTo, type Grant } from "../../kernel/grants/grant";
import type { Terms } from "../../kernel/grants/terms";
import { groupBy } from "../../kernel/group-by";
import { grantNamed, grantsOf } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { boundingTerms } from "./bounding-terms";
import { withinBudgets, type Spender } from "./budget-bound";
import { agentBound, grantBound, realmBound, type Bound, type GrantTree } from "./loss-bound";

export const exposureScopeSchema = z.discriminatedUnion("of", [
  z.object({ of: z.literal("realm") }),
  z.object({ of: z.enum(["agent", "grant"]), id: z.string() }),
]);

export type ExposureScope = z.infer<typeof exposureScopeSchema>;

/** The unrevoked chains of these grants, and nothing else. */
function forestOf(state: RealmState, leaves: Grant[]): GrantTree[] {
  const roots: GrantTree[] = [];
  const nodes = new Map<string, GrantTree>();
  for (const leaf of leaves) {
    for (const { id, parent, agent, terms, revokedAt } of chainTo(state.grants, leaf)) {
      if (revokedAt !== undefined) break;
      if (nodes.has(id)) continue;
      const node = { holder: agent, terms: boundingTerms(state, terms), children: [] };
      nodes.set(id, node);
      (parent === undefined ? roots : nodes.get(parent)!.children).push(node);
    }
  }
  return roots;
}

/** For each root of these grants, the enrolled agents that hold it or a link below it. */
function holdersByRoot(state: RealmState, grants: Iterable<Grant>): Map<string, Set<string>> {
  const holders = new Map<string, Set<string>>();
  for (const grant of grants) {
    const chain = chainTo(state.grants, grant);
    if (chain.some(({ revokedAt }) => revokedAt !== undefined)) continue;
    const { id } = chain[0]!;
    holders.set(id, (holders.get(id) ?? new Set<string>()).add(state.agents.get(grant.agent)!.root));
  }
  return holders;
}

/** The grants whose bounds make up a scope's. */
export function grantsBehind(state: RealmState, scope: ExposureScope): Grant[] {
  if (scope.of === "realm") return [...state.grants.values()].filter(({ parent }) => parent === undefined);
  return scope.of === "agent" ? grantsOf(state, scope.id) : [grantNamed(state, scope.id) ?? []].flat();
}

/** The terms of a grant's chain as they bound it, root first. Undefined if a link is revoked. */
function linksOf(state: RealmState, grant: Grant): Terms[] | undefined {
  const chain = chainTo(state.grants, grant);
  return chain.some(({ revokedAt }) => revokedAt !== undefined)
    ? undefined
    : chain.map(({ terms }) => boundingTerms(state, terms));
}

/** The bound that the grants alone set. */
export function boundOfGrants(state: RealmState, scope: ExposureScope): Bound {
  const grants = grantsBehind(state, scope);
  if (scope.of === "realm") return realmBound(forestOf(state, grants));
  if (scope.of === "agent") return agentBound(forestOf(state, grants), scope.id);
  const links = grants[0] && linksOf(state, grants[0]);
  return links ? grantBound(links) : () => [];
}

export function spendersOf(state: RealmState, scope: ExposureScope): Spender[] {
  if (state.budgets.size === 0) return [{ budgets: [], chains: [], bound: boundOfGrants(state, scope) }];
  const grants = grantsBehind(state, scope);
  const chainsOf = (some: Grant[]) =>
    some.map((grant) => linksOf(state, grant)).filter((links) => links !== undefined);
  const budgetsOver = (agents: string[]) =>
    [...state.budgets.values()].flatMap((budget) =>
      agents.every((agent) => coversAgent(budget, agent)) ? budget.id : [],
    );
  if (scope.of === "realm") {
    const holders = holdersByRoot(state, state.grants.values());
    const alike = groupBy(grants, ({ id }) => budgetsOver([...(holders.get(id) ?? [])]).join(" "));
    return [...alike].map(([ids, roots]) => ({
      budgets: ids ? ids.split(" ") : [],
      chains: chainsOf(roots),
      bound: realmBound(forestOf(state, roots)),
    }));
  }
  const held = scope.of === "agent" ? grants : grants.flatMap(({ id }) => familyOf(state, id));
  const agents = [...holdersByRoot(state, held).values()].flatMap((holders) => [...holders]);
  return [{ budgets: budgetsOver(agents), chains: chainsOf(grants), bound: boundOfGrants(state, scope) }];
}

/** The worst-case unattended loss. Policy, suspensions and freezes can only lower it, and are not counted. */
export const boundOf = (state: RealmState, scope: ExposureScope): Bound =>
  withinBudgets(state, spendersOf(state, scope));

export type GrantChange = Change<"grant.issue" | "grant.renew" | "grant.revoke">;

/** The state with its grants as they would be after a change whose check has passed. `state` is untouched. */
export function afterGrantChange(state: RealmState, change: GrantChange, id: string, time: number) {
  let grant: Grant;
  if (change.kind === "grant.issue") {
    const { agent, terms } = change;
    const parent = change.parent && grantNamed(state, change.parent)!.id;
    grant = {
      id,
      parent,
      agent,
      terms,
      issuers: [],
      issuedAt: time,
      revokedAt: undefined,
      meters: new Map(),
    };
  } else {
    const altered = change.kind === "grant.renew" ? { terms: change.terms } : { revokedAt: time };
    grant = { ...state.grants.get(change.grant)!, ...altered };
  }
  return { grant, state: { ...state, grants: new Map(state.grants).set(grant.id, grant) } };
}

/** A grant and everything derived from it, parents first. */
export function familyOf(state: RealmState, id: string): Grant[] {
  const family = new Map<string, Grant>();
  for (const grant of state.grants.values()) {
    if (grant.id === id || family.has(grant.parent ?? "")) family.set(grant.id, grant);
  }
  return [...family.values()];
}
