import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings, OpenIntent, Provenance } from "../intents/open-intent";
import { hasRole } from "../lookup";
import { money, type Money } from "../money/money";
import { refuse, type Refusal } from "../refusal";
import type { Group, Person, RealmState } from "../state";
import { warningsOf, type Ballot } from "./ballot";
import type { Voter } from "./quorum";

export function ballotOf({ proposal, findings, obligations, policy, deadline }: OpenIntent): Ballot {
  return {
    intent: proposal.id,
    action: proposal.action.digest,
    payee: findings.payee ?? null,
    record: (proposal.facts?.record ?? proposal.facts?.lookUp)?.details,
    warnings: warningsOf(obligations, findings.risk.factors),
    policy,
    deadline,
  };
}

const notAnApprover = refuse("forbidden", "not_an_approver", "Only an approver can vote");

export const checkApprover = (person: Person | undefined) =>
  hasRole(person, "approver") ? undefined : notAnApprover;

/** Those who had a hand in an action, or in the facts behind it, are found through these. */
export type Party = Pick<CheckedIntent, "agent" | "chain" | "counterparty"> &
  Partial<Pick<CheckedIntent, "record" | "findings">> & {
    provenance?: Pick<Provenance, "suppliedBy" | "requesters">;
  };

export const importersOf = (findings: IntentFindings | undefined) =>
  findings?.bills?.flatMap(({ importedBy = [] }) => importedBy) ?? [];

/** Why a person has no say on this intent, if that is so. */
export function checkSegregation(
  person: Person | undefined,
  { agent, chain, counterparty, record, provenance, findings }: Party,
): Refusal | undefined {
  const barred = (why: string) =>
    refuse("forbidden", "segregation_of_duties", `You cannot decide this: ${why}`);
  if (!hasRole(person, "approver")) return notAnApprover;
  if (agent.owner === person.id) return barred("you own the agent");
  if (chain.some(({ issuers }) => issuers.includes(person.id)))
    return barred("you issued a grant in its chain");
  if (provenance?.requesters?.includes(person.id))
    return barred("the agent says that it acts on your behalf");
  if (record?.uploadedBy === person.id) return barred("you uploaded its bank record");
  if (importersOf(findings).includes(person.id)) return barred("you imported its bill");
  if (provenance?.suppliedBy === person.id) return barred("you uploaded its payment run");
  // They could have sent this themselves through the API, where nobody is named.
  if (!provenance?.suppliedBy && agent.keyHolders?.includes(person.id))
    return barred("you have signed with this agent's key, and it has not been replaced since");
  return counterparty?.changedBy.includes(person.id) ? barred("you last changed its payee") : undefined;
}

function signsUpTo(group: Group | undefined, exposure: Money | undefined): boolean {
  if (!group) return false;
  if (group.signingLimits === "any" || !exposure) return true;
  return group.signingLimits
    .map(money)
    .some(({ currency, minor }) => currency === exposure.currency && exposure.minor <= minor);
}

export function voterOf(
  state: RealmState,
  person: Person,
  { exposure }: Pick<CheckedIntent, "exposure">,
): Voter {
  return {
    person: person.id,
    groups: person.groups.filter((id) => signsUpTo(state.groups.get(id), exposure)),
  };
}
