import { z } from "zod";
import { checkRefuser, checkVoter, recordOfVote } from "../approvals/approval-request";
import { approveTotals } from "../approvals/approve-totals";
import { noteApproved } from "../approvals/approved-amounts";
import { voteDigest, type BatchBallot } from "../approvals/ballot";
import { castSchema, ENDINGS, reasonNeeded, type VoteOutcome } from "../approvals/vote";
import { ballotOf } from "../approvals/voters";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import type { Contents } from "../crypto/attachment";
import { readJson } from "../crypto/json";
import { delayMsOf } from "../intents/delay";
import { intentIdSchema } from "../intents/proposal";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import { consumeSignature, signerOf } from "../signing/signers";
import { approvalRequestOfBatch, waitingLines } from "./approval-request";
import { leaveBatch } from "./lines";
import { MAX_BATCH_LINES } from "./request";

export const struckSchema = z.array(z.int().min(1).max(MAX_BATCH_LINES)).max(MAX_BATCH_LINES);

interface Outcome extends VoteOutcome<"held" | "approved"> {
  /** The lines that are left already had their approvals, so this vote only releases them. */
  confirms?: true | undefined;
}

const notHeld = refuse("conflict", "not_held", "This batch is no longer waiting for a decision");

function struckIn(objects: Contents | undefined, digest: string | undefined): number[] | Refusal {
  const json = digest === undefined ? { value: [] } : readJson(objects?.[digest] ?? "");
  return isRefusal(json) ? json : parseWith(struckSchema, json.value);
}

/** One vote on every line that waits. Striking a line out rejects it, whatever becomes of the rest. */
export const voteOnBatch = defineCommand({
  schema: castSchema.extend({
    kind: z.literal("batch.vote"),
    batch: intentIdSchema,
    /** The digest of the object that lists the lines struck out. */
    struck: digestSchema.optional(),
  }),
  type: "batch.voted",
  attachments: ({ note }) => [note],
  decide(state, command, context): Outcome | Refusal {
    const { decision, note, signature } = command;
    const { crypto, objects, time } = context;
    const batch = state.batches.get(command.batch);
    const lines = batch ? waitingLines(state, batch, time) : [];
    if (!batch || lines.length === 0) return notHeld;
    const struck = struckIn(objects, command.struck);
    if (isRefusal(struck)) return struck;
    const out = new Set(struck);
    const kept = lines.filter(({ line }) => !out.has(line));
    if (kept.length === 0)
      return refuse("invalid", "nothing_left", "Every line is struck out. Reject the batch");

    const ballot: BatchBallot = {
      batch: batch.id,
      lines: kept.map(({ intent }) => ballotOf(intent)),
      struck,
    };
    const claim = {
      kind: `batch.${decision}`,
      subject: voteDigest(crypto, ballot, note),
      replaces: batch.index,
    };
    const person = signerOf(state, claim, signature, context);
    if (isRefusal(person)) return person;
    const whole = approvalRequestOfBatch(batch, lines);
    const bar = decision === "approve" ? checkVoter(whole, person) : checkRefuser(state, whole, person, time);
    if (bar) return bar;
    if (!note && (decision !== "approve" || out.size > 0)) return reasonNeeded;

    const approvalRequest = approvalRequestOfBatch(batch, kept);
    const record = recordOfVote(approvalRequest, batch.time, time);
    if (decision !== "approve") return { status: ENDINGS[decision], ...record };
    if (lines.length !== batch.lines.size || kept.length + out.size !== lines.length)
      return refuse("conflict", "batch_changed", "Some lines have just ended. Look at the batch again");
    if (kept.some(({ intent }) => intent.status === "in_review"))
      return refuse("conflict", "in_review", "Reviewers have not yet answered on every line");
    const added = approveTotals(state, approvalRequest, kept, person, context);
    if (isRefusal(added)) return added;
    const { quorum, approval, confirms, raised } = added;
    return {
      status: quorum.met ? "approved" : "held",
      covering: approval.covering,
      confirms,
      raised,
      ...record,
    };
  },
  apply(state, { command, outcome: { status, covering, confirms, raised = [] }, time }, { objects }) {
    const batch = state.batches.get(command.batch)!;
    const struck = new Set(struckIn(objects, command.struck) as number[]);
    consumeSignature(state, command.signature, time);
    if (command.decision === "approve" && !confirms)
      batch.approvals.push({ person: command.signature.person, covering, time });
    batch.raised.push(...raised);
    const kept = waitingLines(state, batch, time).filter(({ line }) => !struck.has(line));
    const { obligations, chased, totals, ordinary } = approvalRequestOfBatch(batch, kept);
    const needs = { obligations, chased, totals, ordinary };
    for (const id of [...batch.lines]) {
      const intent = state.intents.get(id)!;
      const verdict = struck.has(intent.index - batch.index) ? "struck_out" : status;
      if (verdict === "held") continue;
      if (verdict === "approved") {
        Object.assign(intent, { approvals: [...batch.approvals], batchNeeds: needs });
        // A delay gives people time to stop what is about to go, so it cannot have run while the batch was held.
        if (delayMsOf(intent) > 0) intent.waitingSince = time;
        noteApproved(state, intent, time);
      } else
        intent.ending ??= {
          status: verdict === "struck_out" ? "rejected" : verdict,
          ground: { code: verdict },
        };
      leaveBatch(state, intent.proposal);
    }
  },
});
