import { enrolAgent, reinstateAgent, suspendAgent, updateAgent } from "./agents/changes";
import { assignDeputy, endDeputyAssignment, setEscalation } from "./approvals/deputies";
import { declareAttributes } from "./attributes/declare-attributes";
import { setAccount } from "./bank/accounts";
import { removeExpectation, setExpectation } from "./bank/set-expectation";
import { removeBudget, setBudget } from "./budgets/changes";
import { setCalendar } from "./calendar/set-calendar";
import { defineOperation } from "./catalogue/define-operation";
import { setConnector } from "./catalogue/set-connector";
import type { ChangeDefinition } from "./change";
import { canonical } from "./crypto/canonical";
import { readJson } from "./crypto/json";
import { eraseAttachments } from "./evidence/erasure";
import { liftLegalHold, placeLegalHold } from "./evidence/legal-holds";
import { acknowledgeOutage, setWitnessing, succeedLog } from "./evidence/set-witnessing";
import { retireLogKey, rotateKey } from "./evidence/signing-keys";
import { issueGrant, renewGrant, revokeGrant } from "./grants/changes";
import { resolveOutcome, resolveOutcomes } from "./intents/resolve-outcome";
import { setRates } from "./money/set-rates";
import { enforceAgent, observeAgent } from "./observing/changes";
import { acceptModel } from "./oversight/end-probation";
import { setPanel, setReviewer, suspendReviewer } from "./oversight/set-panel";
import { setPayeeChecks } from "./payees/set-checks";
import { setPayees } from "./payees/set-payees";
import { enrolPerson, reinstatePerson, setPersonKey, suspendPerson, updatePerson } from "./people/changes";
import { removeDirectory, setDirectory } from "./people/directory";
import { setGroup } from "./people/groups";
import { publishLibrary } from "./plans/libraries";
import { publishPolicy, shadowPolicy } from "./policy/changes";
import { isRefusal, parseWith, refuse, type Refusal } from "./refusal";
import { removeChannel, setChannel } from "./settings/channels";
import { setSettings } from "./settings/set-settings";
import { removeDrafter, setDrafter } from "./signing/drafters";
import { changeOfParts } from "./signing/parts";
import type { RealmState } from "./state";
import { freeze, unfreeze } from "./stops/freezes";

const SINGLE_CHANGES = {
  "account.set": setAccount,
  "agent.enforce": enforceAgent,
  "agent.enrol": enrolAgent,
  "agent.observe": observeAgent,
  "agent.reinstate": reinstateAgent,
  "agent.suspend": suspendAgent,
  "agent.update": updateAgent,
  "attachments.erase": eraseAttachments,
  "budget.remove": removeBudget,
  "budget.set": setBudget,
  "attributes.set": declareAttributes,
  "calendar.set": setCalendar,
  "channel.remove": removeChannel,
  "channel.set": setChannel,
  "checks.set": setPayeeChecks,
  "connector.set": setConnector,
  "cover.end": endDeputyAssignment,
  "cover.set": assignDeputy,
  "directory.remove": removeDirectory,
  "directory.set": setDirectory,
  "drafter.remove": removeDrafter,
  "drafter.set": setDrafter,
  "escalation.set": setEscalation,
  "expectation.remove": removeExpectation,
  "expectation.set": setExpectation,
  "freeze.lift": unfreeze,
  "freeze.set": freeze,
  "grant.issue": issueGrant,
  "grant.renew": renewGrant,
  "grant.revoke": revokeGrant,
  "group.set": setGroup,
  "hold.lift": liftLegalHold,
  "hold.place": placeLegalHold,
  "key.retire": retireLogKey,
  "key.rotate": rotateKey,
  "library.publish": publishLibrary,
  "log.succeed": succeedLog,
  "operation.define": defineOperation,
  "outage.acknowledge": acknowledgeOutage,
  "outcome.resolve": resolveOutcome,
  "outcomes.resolve": resolveOutcomes,
  "panel.set": setPanel,
  "payees.set": setPayees,
  "person.enrol": enrolPerson,
  "person.key": setPersonKey,
  "person.reinstate": reinstatePerson,
  "person.suspend": suspendPerson,
  "person.update": updatePerson,
  "policy.publish": publishPolicy,
  "policy.shadow": shadowPolicy,
  "probation.end": acceptModel,
  "rates.set": setRates,
  "reviewer.set": setReviewer,
  "reviewer.suspend": suspendReviewer,
  "settings.set": setSettings,
  "witnessing.set": setWitnessing,
};

export const CHANGES = { ...SINGLE_CHANGES, "config.apply": changeOfParts(SINGLE_CHANGES) };

export type ChangeKind = keyof typeof CHANGES;

export type Change<K extends ChangeKind = ChangeKind> = K extends unknown
  ? (typeof CHANGES)[K] extends ChangeDefinition<infer C>
    ? C
    : never
  : never;

export function changeDefinition(change: { kind: ChangeKind }): ChangeDefinition<Change> {
  return CHANGES[change.kind] as ChangeDefinition<Change>;
}

/** The parts of a change of many parts, or else the change itself. Whatever looks for a kind of change looks here. */
export const partsOf = (change: Change): Change[] =>
  change.kind === "config.apply" ? change.parts : [change];

export const unknownChange = refuse("invalid", "unknown_change", "There is no such kind of change");

/** Validates and normalises a change from outside. */
export function parseChange(input: unknown): Change | Refusal {
  const kind = (input as { kind?: unknown } | null)?.kind;
  if (typeof kind !== "string" || !Object.hasOwn(CHANGES, kind)) return unknownChange;
  return parseWith(changeDefinition({ kind: kind as ChangeKind }).schema, input, "invalid_change");
}

/** The change in an object. It must be in normal form already, so that what was signed is what is applied. */
export function readChange(text: string | undefined): Change | Refusal {
  if (text === undefined) return refuse("invalid", "object_missing", "The change itself is missing");
  const json = readJson(text);
  const change = isRefusal(json) ? json : parseChange(json.value);
  if (isRefusal(change) || canonical(change) === text) return change;
  return refuse("invalid", "invalid_change", "The change is not in its canonical form");
}

/** `readChange` for a text that has been through it already. Checking thousands of payees again takes a while. */
export const checkedChange = (text: string | undefined) => JSON.parse(text!) as Change;

/** The index of the entry that last changed any of the change's targets, or 0. */
export function versionReplaced(state: RealmState, change: Change): number {
  const targets = changeDefinition(change).targets(change);
  return targets.reduce((latest, target) => Math.max(latest, state.versions.get(target) ?? 0), 0);
}
