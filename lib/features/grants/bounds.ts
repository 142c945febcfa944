import { z } from "zod";
import type { Change } from "../../kernel/all-changes";
import { chainTo, type Grant } from "../../kernel/grants/grant";
import type { Terms } from "../../kernel/grants/terms";
import { currentOperation, grantNamed, grantsOf } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { agentBound, grantBound, realmBound, type Bound, type GrantTree } from "./loss-bound";

export const exposureScopeSchema = z.discriminatedUnion("of", [
  z.object({ of: z.literal("realm") }),
  z.object({ of: z.enum(["agent", "grant"]), id: z.string() }),
]);

export type ExposureScope = z.infer<typeof exposureScopeSchema>;

/** A read loses nothing, and is the one thing that may be granted with no bound. */
function withoutReads(state: RealmState, terms: Terms): Terms {
  const changesSomething = (name: string) => currentOperation(state, name)?.definition.class !== "read";
  const permissions = terms.permissions.filter(({ operation }) => changesSomething(operation));
  return permissions.length === terms.permissions.length ? terms : { ...terms, permissions };
}

/** The unrevoked chains of these grants, and nothing else. */
function forestOf(state: RealmState, leaves: Grant[]): GrantTree[] {
  const roots: GrantTree[] = [];
  const nodes = new Map<string, GrantTree>();
  for (const leaf of leaves) {
    for (const { id, parent, agent, terms, revokedAt } of chainTo(state.grants, leaf)) {
      if (revokedAt !== undefined) break;
      if (nodes.has(id)) continue;
      const node = { holder: agent, terms: withoutReads(state, terms), children: [] };
      nodes.set(id, node);
      (parent === undefined ? roots : nodes.get(parent)!.children).push(node);
    }
  }
  return roots;
}

/** The worst-case unattended loss. Policy, suspensions and freezes can only lower it, and are not counted. */
export function boundOf(state: RealmState, scope: ExposureScope): Bound {
  if (scope.of === "grant") {
    const grant = grantNamed(state, scope.id);
    const chain = grant && chainTo(state.grants, grant);
    if (!chain || chain.some(({ revokedAt }) => revokedAt !== undefined)) return () => [];
    const links = chain.map(({ terms }) => withoutReads(state, terms));
    return grantBound(links);
  }
  if (scope.of === "agent") return agentBound(forestOf(state, grantsOf(state, scope.id)), scope.id);
  const roots = [...state.grants.values()].filter(({ parent }) => parent === undefined);
  return realmBound(forestOf(state, roots));
}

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
