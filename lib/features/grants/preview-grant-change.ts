import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changeDefinition, parseChange, type Change } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import { chainTo } from "../../kernel/grants/grant";
import { hasEnded } from "../../kernel/grants/new-link";
import type { Terms } from "../../kernel/grants/terms";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { afterGrantChange, boundOf, familyOf, type ExposureScope, type GrantChange } from "./bounds";
import { outlookOf, type Outlook } from "./exposure";
import { OVERSEERS } from "./names";

export interface Shift {
  before: Outlook;
  after: Outlook;
}

interface GrantPreview {
  grant: Shift;
  agent: Shift;
  realm: Shift;
  holder: { id: string; name: string };
  /** The grant's present terms and its parent's, where there are any. */
  current: Terms | undefined;
  parent: Terms | undefined;
  /** The derived grants that a revocation would end. */
  derived: { id: string; label: string; holder: string }[];
}

const derivedFrom = (state: RealmState, id: string, time: number): GrantPreview["derived"] =>
  familyOf(state, id)
    .filter((grant) => grant.id !== id && !hasEnded(state, grant, time))
    .map((grant) => ({
      id: grant.id,
      label: grant.terms.label,
      holder: state.agents.get(grant.agent)!.name,
    }));

const isGrantChange = (change: Change): change is GrantChange =>
  change.kind === "grant.issue" || change.kind === "grant.renew" || change.kind === "grant.revoke";

/** The worst case before and after a change to a grant, or why the change would be refused. */
export function previewGrantChange(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<GrantPreview | Refusal> {
  const { crypto, policy } = gateway;
  return readAs(gateway, caller, OVERSEERS, (state, _person, time) => {
    const change = parseChange(input);
    if (isRefusal(change)) return change;
    if (!isGrantChange(change)) return refuse("invalid", "invalid_change", "This is not a change to a grant");
    const id = crypto.digest(canonical(change));
    const fault = changeDefinition(change).check(state, change, { crypto, policy, time, id });
    if (fault) return fault;

    const { grant, state: changed } = afterGrantChange(state, change, id, time);
    const shift = (scope: ExposureScope) => ({
      before: outlookOf(boundOf(state, scope), time),
      after: outlookOf(boundOf(changed, scope), time),
    });
    return {
      grant: shift({ of: "grant", id: grant.id }),
      agent: shift({ of: "agent", id: grant.agent }),
      realm: shift({ of: "realm" }),
      holder: { id: grant.agent, name: state.agents.get(grant.agent)!.name },
      current: state.grants.get(grant.id)?.terms,
      parent: chainTo(changed.grants, grant).at(-2)?.terms,
      derived: change.kind === "grant.revoke" ? derivedFrom(state, grant.id, time) : [],
    };
  });
}
