import { voteDigest, type VoteDecision } from "../../kernel/approvals/ballot";
import { ballotOf } from "../../kernel/approvals/voters";
import { waitingLines } from "../../kernel/batches/approval-request";
import type { OpenBatch } from "../../kernel/batches/state";
import { canonical } from "../../kernel/crypto/canonical";
import { signJws } from "../../kernel/crypto/jws";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { VERDICT_TYPE, type ReviewerVerdict } from "../../kernel/oversight/panel";
import { subjectOf } from "../../kernel/oversight/reviews";
import { planBallotOf } from "../../kernel/plans/approval";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { isRefusal } from "../../kernel/refusal";
import { stopSubject, type StopItems } from "../../kernel/stops/stop";
import type { Act } from "./model/acts";
import {
  ANY_DIGEST as note,
  deed,
  objectOf,
  short,
  signatureOf,
  submit,
  tell,
  type Deed,
  type Realm,
} from "./realm";

const meaningOf = (decision: VoteDecision, person: string, ids: string[]): Act => ({
  is: decision === "approve" ? "approved" : "rejected",
  person,
  ids,
});

export function vote(
  realm: Realm,
  person: string,
  intent: OpenIntent,
  decision: VoteDecision = "approve",
): Deed[] {
  const { id } = intent.proposal;
  const subject = voteDigest(realm.stage.crypto, ballotOf(intent), note);
  const signature = signatureOf(realm, person, {
    kind: `vote.${decision}`,
    subject,
    replaces: intent.ruledAt,
  });
  return [
    deed(
      `${person} votes to ${decision} ${short(id)}`,
      { decision, kind: "intent.vote", note, signature, subject: { id, kind: "intent" } },
      () => [meaningOf(decision, person, [id])],
    ),
  ];
}

export function voteOnBatch(
  realm: Realm,
  person: string,
  batch: OpenBatch,
  decision: VoteDecision = "approve",
  struck: number[] = [],
): Deed[] {
  const shown = waitingLines(realm.log.state, batch, realm.time);
  const [kept, out] = [false, true].map((isOut) =>
    shown.filter(({ line }) => struck.includes(line) === isOut),
  );
  const idsOf = (lines: typeof shown) => lines.map(({ intent }) => intent.proposal.id);
  const acts = [
    meaningOf(decision, person, idsOf(kept!)),
    { is: "stopped" as const, person, ids: idsOf(out!) },
  ];
  const ballot = { batch: batch.id, lines: kept!.map(({ intent }) => ballotOf(intent)), struck };
  const subject = voteDigest(realm.stage.crypto, ballot, note);
  const signature = signatureOf(realm, person, { kind: `batch.${decision}`, subject, replaces: batch.index });
  const [list, objects] = objectOf(realm, canonical(struck));
  return [
    deed(
      `${person} votes to ${decision} batch ${short(batch.id)}${struck.length > 0 ? `, striking out line ${struck}` : ""}`,
      { kind: "batch.vote", batch: batch.id, decision, note, signature, struck: list },
      () => acts,
      objects,
    ),
  ];
}

export function voteOnPlan(
  realm: Realm,
  person: string,
  plan: OpenPlan,
  decision: "approve" | "reject" = "approve",
): Deed[] {
  const { crypto } = realm.stage;
  const { id } = plan.submission;
  const subject = voteDigest(crypto, planBallotOf(crypto, realm.log.state, plan), note);
  const signature = signatureOf(realm, person, { kind: `plan.${decision}`, subject, replaces: plan.index });
  return [
    deed(
      `${person} votes to ${decision} plan ${short(id)}`,
      { kind: "plan.vote", plan: id, decision, note, signature },
      () => [meaningOf(decision, person, [id])],
    ),
  ];
}

/** A signature that has been used or has expired is not somebody trying to stop. */
const STALE = ["signature_replayed", "signature_expired"];

export function stop(realm: Realm, person: string, named: Partial<StopItems>): Deed[] {
  const items = { intents: [], batches: [], plans: [], ...named };
  const ids = Object.values(items).flat();
  const subject = stopSubject(realm.stage.crypto, items, note);
  const signature = signatureOf(realm, person, { kind: "stop", subject, replaces: 0 });
  const [list, objects] = objectOf(realm, canonical(items));
  const stopping: Deed["do"] = (later) => {
    const entry = submit(later, { kind: "stop", items: list, note, signature }, objects);
    const isStopped = !isRefusal(entry) && entry.outcome.barred === 0;
    if (!isRefusal(entry) || !STALE.includes(entry.code))
      tell(later, { is: isStopped ? "stopped" : "failed to stop", person, ids });
    return entry;
  };
  return [{ says: `${person} stops ${ids.map(short).join(", ")}`, do: stopping }];
}

export function review(realm: Realm, reviewer: string, intent: OpenIntent, verdict: ReviewerVerdict): Deed[] {
  const { crypto, signerNamed } = realm.stage;
  const { id, action } = intent.proposal;
  const iat = Math.floor(realm.time / 1000);
  const subject = subjectOf(crypto, id, action.digest, intent.review!);
  const claims = {
    iss: reviewer,
    aud: realm.log.state.identity!.origin,
    iat,
    exp: iat + 300,
    subject,
    verdict,
  };
  const signed = signJws(crypto, signerNamed(reviewer), VERDICT_TYPE, claims);
  return [
    deed(
      `the ${reviewer} reviewer says ${verdict} of ${short(id)}`,
      { kind: "review.answer", review: id, reviewer, signed },
      () => [{ is: "reviewed", reviewer, id, verdict }],
    ),
  ];
}
