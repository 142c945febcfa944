import type { NormalForm } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { hasRole } from "../lookup";
import { waitsForScreening } from "../payees/screening";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { Person, RealmState } from "../state";
import { countVotes, roundsOf, type Quorum, type Voter } from "./quorum";
import type { Approval, ApprovalNeeds } from "./state";
import { checkApprover, checkSegregation, voterOf, type Party } from "./voters";

/** One thing that people vote on, be it an intent or a batch. */
export interface ApprovalRequest extends ApprovalNeeds {
  approvals: Approval[];
  /** Anybody who is barred from one of these has no say. */
  parties: Party[];
  /** Only a vote releases a batch, even when the approvals that it already has have come to be enough. */
  isBatch?: true;
}

export function approvalRequestOf(
  { obligations, approvals, chased }: OpenIntent,
  checked: NormalForm,
): ApprovalRequest {
  const totals = checked.exposure ? [checked.exposure] : [];
  return { obligations, approvals, chased, parties: [checked], totals };
}

export function checkVoter({ parties }: ApprovalRequest, person: Person | undefined): Refusal | undefined {
  for (const party of parties) {
    const bar = checkSegregation(person, party);
    if (bar) return bar;
  }
  return checkApprover(person);
}

function voterIn(state: RealmState, { totals }: ApprovalRequest, person: Person): Voter {
  return (totals.length > 0 ? totals : [undefined]).reduce<Voter>(
    ({ groups }, exposure) => voterOf(state, { ...person, groups }, { exposure }),
    { person: person.id, groups: person.groups },
  );
}

function roundsIn(
  { settings, escalationGroup }: RealmState,
  { obligations, chased }: Pick<ApprovalNeeds, "obligations" | "chased">,
) {
  const rounds = roundsOf(obligations, settings.approverGroup);
  if (chased !== "escalated" || !escalationGroup) return rounds;
  return rounds.map((round) => round.map((groups) => [...new Set([...groups, escalationGroup])]));
}

/** An approval lapses when its giver, or the person they covered for, has since been suspended or barred. */
export function stillCounts(
  state: RealmState,
  approvalRequest: ApprovalRequest,
  { person, covering = person, time }: Approval,
): boolean {
  return [person, covering].every((id) => {
    const named = state.people.get(id)!;
    return !checkVoter(approvalRequest, named) && named.trustedSince <= time;
  });
}

/** A deputy's approval counts as the absent person's, so one membership never gives two. */
function countIn(state: RealmState, approvalRequest: ApprovalRequest, approvals: Approval[]): Quorum {
  const counting = approvals.filter((approval) => stillCounts(state, approvalRequest, approval));
  // An approval that lapsed can stand again, after its giver has added another. Only their last counts.
  const voters = counting
    .filter((approval) => counting.findLast(({ person }) => person === approval.person) === approval)
    .map(({ person, covering = person }) => voterIn(state, approvalRequest, state.people.get(covering)!));
  return countVotes(roundsIn(state, approvalRequest), voters);
}

/** What a batch's ordinary lines would need without the others: one member of the realm's approver group. */
function requestForOrdinaryLines({
  ordinary: totals,
  ...approvalRequest
}: ApprovalRequest): ApprovalRequest | undefined {
  return (
    totals && { ...approvalRequest, totals, obligations: [{ kind: "approval", code: "batch", stages: [] }] }
  );
}

/** A batch's ordinary lines need a further person only if none of those whom rules name can answer for them. */
export function quorumIn(
  state: RealmState,
  approvalRequest: ApprovalRequest,
  approvals = approvalRequest.approvals,
): Quorum {
  const named = countIn(state, approvalRequest, approvals);
  const rest =
    named.met &&
    approvalRequest.ordinary &&
    countIn(state, requestForOrdinaryLines(approvalRequest)!, approvals);
  if (!rest) return named;
  const counted = [...new Set([...named.counted, ...rest.counted])];
  return { ...rest, counted, needed: counted.length + rest.open.length };
}

/** The absent people in whose place this person may approve now. */
const deputizedBy = ({ deputies }: RealmState, { id }: Person, time: number) =>
  [...deputies.values()]
    .filter(({ deputy, from, until }) => deputy === id && from <= time && time < until)
    .map(({ absent }) => absent);

/**
 * Whether a person, or somebody whose deputy they are, is in a group that decides this. Signing limits do not
 * count, since they bound what one may approve and not what one may turn down. With no hold, it is the approver group.
 */
export function fillsASeat(
  state: RealmState,
  needs: Pick<ApprovalNeeds, "obligations" | "chased" | "ordinary">,
  person: Person,
  time: number,
): boolean {
  const seats = roundsIn(state, needs).flat(2);
  if (seats.length === 0 || needs.ordinary) seats.push(state.settings.approverGroup);
  const absent = deputizedBy(state, person, time).map((id) => state.people.get(id));
  return [person, ...absent].some(
    (one) => hasRole(one, "approver") && one.groups.some((group) => seats.includes(group)),
  );
}

/** Why a person may not reject or return this, if that is so. */
export function checkRefuser(
  state: RealmState,
  approvalRequest: ApprovalRequest,
  person: Person,
  time: number,
): Refusal | undefined {
  const isOutside = state.rules >= 2 && !fillsASeat(state, approvalRequest, person, time);
  return (
    checkVoter(approvalRequest, person) ??
    (isOutside
      ? refuse("forbidden", "not_eligible", "You are in none of the groups that decide this")
      : undefined)
  );
}

/** The approval that a person could add now, in their own right or else as a deputy, and where it would lead. */
export function approvalBy(
  state: RealmState,
  approvalRequest: ApprovalRequest,
  person: Person,
  time: number,
): { approval: Approval; quorum: Quorum; confirms?: true } | Refusal {
  const bar = checkVoter(approvalRequest, person);
  if (bar) return bar;
  if (waitsForScreening(approvalRequest))
    return refuse(
      "conflict",
      "unscreened",
      "Nobody has screened the payee. Two admins must set a check service, or sign that screening happens elsewhere",
    );
  const given = approvalRequest.approvals.filter((approval) => stillCounts(state, approvalRequest, approval));
  const present = quorumIn(state, approvalRequest);
  const { counted } = present;
  const own = given.findLast((vote) => vote.person === person.id);
  const isCounted = own !== undefined && counted.includes(own.covering ?? person.id);
  if (approvalRequest.isBatch && present.met) {
    const first = isCounted
      ? { approval: own }
      : approvalBy(state, { ...approvalRequest, approvals: [] }, person, time);
    return isRefusal(first) ? first : { approval: first.approval, quorum: present, confirms: true };
  }
  if (counted.includes(person.id) || (isCounted && own.covering))
    return refuse("conflict", "already_voted", "Your approval has already been counted");

  for (const covering of [undefined, ...deputizedBy(state, person, time)]) {
    // Somebody who has approved as a deputy cannot be covered for: they would be behind two approvals.
    if (given.some((vote) => vote.person === covering)) continue;
    const approval = { person: person.id, covering, time };
    const quorum = quorumIn(state, approvalRequest, [...approvalRequest.approvals, approval]);
    if (quorum.counted.length > counted.length) return { approval, quorum };
  }
  return refuse(
    "forbidden",
    "not_eligible",
    "No approval that is still needed is within your groups and signing limits",
  );
}

/** Whether the people who are eligible could fill every seat between them. */
export function isReachable(state: RealmState, approvalRequest: ApprovalRequest): boolean {
  const voters = [...state.people.values()]
    .filter((person) => !checkVoter(approvalRequest, person))
    .map((person) => voterIn(state, approvalRequest, person));
  const seats = roundsIn(state, approvalRequest).flat();
  const rest = requestForOrdinaryLines(approvalRequest);
  return (seats.length === 0 || countVotes([seats], voters).met) && (!rest || isReachable(state, rest));
}

/** Whether an intent has the approvals that it needs. Those of a batch must still be enough for all of it. */
export function isApproved(state: RealmState, intent: OpenIntent, checked: NormalForm): boolean {
  return quorumIn(state, { ...approvalRequestOf(intent, checked), ...intent.batchNeeds }).met;
}

/** What the entry of a vote says for the statistics on approvers. */
export function recordOfVote({ obligations }: ApprovalRequest, proposed: number, time: number) {
  const holds = obligations.filter(({ kind }) => kind === "approval").map(({ code }) => code);
  return { holds: [...new Set(holds)], waitedMs: time - proposed };
}
