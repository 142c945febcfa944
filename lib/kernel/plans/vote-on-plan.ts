import { z } from "zod";
import { voteDigest } from "../approvals/ballot";
import { checkSegregation } from "../approvals/voters";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { personSignatureSchema } from "../signing/signature";
import { consumeSignature, signerOf } from "../signing/signers";
import type { Person, RealmState } from "../state";
import { authorityHeld, type AgentAuthority } from "./admission";
import { planBallotOf } from "./approval";
import { endingOfPlan } from "./end-plan";
import { planIdSchema, type OpenPlan } from "./open-plan";
import { signsForPlan } from "./plan-approval";

const notHeld = refuse("conflict", "not_held", "This plan is no longer waiting for a decision");

/** Why a person cannot approve this plan, if that is so. Their signing limit must cover its whole exposure. */
export function checkPlanVoter(
  state: RealmState,
  plan: OpenPlan,
  person: Person | undefined,
  time: number,
): Refusal | undefined {
  if (plan.status !== "held" || endingOfPlan(state, plan, time)) return notHeld;
  const authority = authorityHeld(state, plan.submission, time) as AgentAuthority;
  const provenance = { suppliedBy: undefined, requesters: plan.submission.requesters };
  for (const id of ["", ...Object.keys(plan.payees)]) {
    const bar = checkSegregation(person, { ...authority, provenance, counterparty: state.payees.get(id) });
    if (bar) return bar;
  }
  return signsForPlan(state, person!, plan.proof.exposure)
    ? undefined
    : refuse("forbidden", "not_eligible", "This plan is beyond your groups and signing limits");
}

export const voteOnPlan = defineCommand({
  schema: z.strictObject({
    kind: z.literal("plan.vote"),
    plan: planIdSchema,
    decision: z.enum(["approve", "reject"]),
    /** The digest of the attachment that holds the voter's reason. */
    note: digestSchema.optional(),
    signature: personSignatureSchema,
  }),
  type: "plan.voted",
  attachments: ({ note }) => [note],
  decide(
    state,
    { plan: id, decision, note, signature },
    context,
  ): { status: "running" | "rejected" } | Refusal {
    const plan = state.plans.get(id);
    if (!plan) return notHeld;
    const subject = voteDigest(context.crypto, planBallotOf(context.crypto, state, plan), note);
    const person = signerOf(
      state,
      { kind: `plan.${decision}`, subject, replaces: plan.index },
      signature,
      context,
    );
    if (isRefusal(person)) return person;
    const bar = checkPlanVoter(state, plan, person, context.time);
    if (bar) return bar;
    if (decision === "approve") return { status: "running" };
    return note ? { status: "rejected" } : refuse("invalid", "reason_needed", "Say why", "note");
  },
  apply(state, { command: { plan, signature }, outcome, time }) {
    consumeSignature(state, signature, time);
    if (outcome.status === "rejected") state.plans.delete(plan);
    else
      Object.assign(state.plans.get(plan)!, {
        status: "running",
        approval: { person: signature.person, time },
      });
  },
});
