import { z } from "zod";
import { batchOf } from "../batches/lines";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { releaseTimeOf } from "../intents/delay";
import { moveIntent, movesIntent } from "../intents/lifecycle";
import { normalize } from "../intents/normal-form";
import { intentIdSchema } from "../intents/proposal";
import { revalidate } from "../intents/revalidate";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { personSignatureSchema } from "../signing/signature";
import { consumeSignature, signerOf } from "../signing/signers";
import { approvalRequestOf, checkRefuser, isApproved, recordOfVote } from "./approval-request";
import { approveTotals } from "./approve-totals";
import { noteApproved } from "./approved-amounts";
import { DECISIONS, voteDigest } from "./ballot";
import type { Obligation } from "./obligation";
import { ballotOf } from "./voters";

export const subjectSchema = z.strictObject({ kind: z.literal("intent"), id: intentIdSchema });

/** What every vote holds, whatever its subject. */
export const castSchema = z.strictObject({
  decision: z.enum(DECISIONS),
  /** The digest of the attachment that holds the voter's reason. */
  note: digestSchema.optional(),
  signature: personSignatureSchema,
});

export const ENDINGS = { reject: "rejected", return: "changes_requested" } as const;

export interface VoteOutcome<Approving> extends ReturnType<typeof recordOfVote> {
  status: Approving | (typeof ENDINGS)[keyof typeof ENDINGS];
  /** The absent person in whose place the voter approved. */
  covering?: string | undefined;
  /** Holds and delays that were added, because of what else was approved for the same payee while this waited. */
  raised?: Obligation[] | undefined;
}

export const reasonNeeded = refuse("invalid", "reason_needed", "Say why", "note");
const notHeld = refuse("conflict", "not_held", "This intent is no longer waiting for a decision");

export const vote = defineCommand({
  schema: castSchema.extend({ kind: z.literal("intent.vote"), subject: subjectSchema }),
  type: "intent.voted",
  intent: ({ subject }) => subject.id,
  reads: (state, { subject }) => movesIntent.reads(state, { intent: subject.id }),
  attachments: ({ note }) => [note],
  decide(
    state,
    { subject, decision, note, signature },
    context,
  ): VoteOutcome<"held" | "scheduled"> | Refusal {
    const { crypto, time } = context;
    const intent = state.intents.get(subject.id);
    if (intent?.status !== "held") return notHeld;
    if (batchOf(state, intent.proposal))
      return refuse("conflict", "in_batch", "This is a line of a batch, which is decided as one");
    const checked = revalidate(state, intent, time);
    if ("ground" in checked) return notHeld;
    const claim = {
      kind: `vote.${decision}`,
      subject: voteDigest(crypto, ballotOf(intent), note),
      replaces: intent.ruledAt,
    };
    const person = signerOf(state, claim, signature, context);
    if (isRefusal(person)) return person;

    const approvalRequest = approvalRequestOf(intent, checked);
    const record = recordOfVote(approvalRequest, intent.time, time);
    if (decision !== "approve")
      return (
        checkRefuser(state, approvalRequest, person, time) ??
        (note ? { status: ENDINGS[decision], ...record } : reasonNeeded)
      );
    const added = approveTotals(state, approvalRequest, [{ intent, checked }], person, context);
    if (isRefusal(added)) return added;
    const obligations = [...intent.obligations, ...(added.raised ?? [])];
    const isDueLater = releaseTimeOf({ ...intent, obligations, approvals: [added.approval] }) > time;
    const status = added.quorum.met && isDueLater ? "scheduled" : "held";
    return { status, covering: added.approval.covering, raised: added.raised, ...record };
  },
  remember: (history, state, { command, outcome, time }) =>
    movesIntent.remember(history, state, { command: { intent: command.subject.id }, outcome, time }),
  apply(state, { command, outcome: { status, covering, raised = [] }, time }) {
    const intent = state.intents.get(command.subject.id)!;
    consumeSignature(state, command.signature, time);
    if (command.decision === "approve") {
      intent.approvals.push({ person: command.signature.person, covering, time });
      intent.obligations = [...intent.obligations, ...raised];
      if (isApproved(state, intent, normalize(state, intent))) noteApproved(state, intent, time);
    }
    moveIntent(state, intent, status);
  },
});
