import { currentOperation } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { chainTo, type Grant } from "./grant";
import { checkNarrower } from "./narrowing";
import type { Terms } from "./terms";
import { checkTerms } from "./well-formed";

/** Whether a link, or one above it, can never be used again. */
export function hasEnded(state: RealmState, grant: Grant, time: number): boolean {
  return chainTo(state.grants, grant).some(
    ({ revokedAt, terms }) => revokedAt !== undefined || time >= terms.expires,
  );
}

/** What every new link must meet, whether admins or an agent signed it. */
export function checkNewLink(
  state: RealmState,
  terms: Terms,
  parent: Grant | undefined,
  time: number,
): Refusal | undefined {
  if (terms.expires <= time)
    return refuse("invalid", "invalid_terms", "The grant would already have expired", "terms.expires");
  const fault = checkTerms(terms, (name) => currentOperation(state, name)?.definition);
  if (fault || !parent) return fault;
  if (hasEnded(state, parent, time))
    return refuse("conflict", "parent_ended", "The parent has been revoked or has expired", "parent");
  return checkNarrower(terms, parent.terms, (payee) => state.payees.get(payee)?.groups ?? []);
}

export function addGrant(state: RealmState, link: Omit<Grant, "revokedAt" | "meters">): void {
  state.grants.set(link.id, { ...link, revokedAt: undefined, meters: new Map() });
}
