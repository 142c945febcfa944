import { z } from "zod";
import { authenticateLogged } from "../agents/logged-request";
import { requestClaimsSchema } from "../agents/request";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand, type Context } from "../command";
import { intentIdSchema } from "../intents/proposal";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { noteObjection } from "./objections";
import { VERDICT_TYPE, VERDICTS } from "./panel";
import { awaits, reviewNamed, subjectOf } from "./reviews";
import type { ReviewerAnswer } from "./state";

// Strict, because the log keeps a verdict for ever. Its reason stays outside it, so that it can be erased.
const verdictClaimsSchema = z.strictObject({
  ...requestClaimsSchema.shape,
  jti: z.string().max(64).optional(),
  subject: digestSchema,
  verdict: z.enum(VERDICTS),
  note: digestSchema.optional(),
});

export const NOT_AWAITED = refuse("absent", "not_found", "No review with this id awaits this reviewer");

const answerSchema = z.strictObject({
  kind: z.literal("review.answer"),
  review: intentIdSchema,
  reviewer: idSchema,
  /** The reviewer's JWS. Absent when its answer was malformed, which can only send the intent to a person. */
  signed: z.string().max(2048).optional(),
  note: digestSchema.optional(),
});

type Outcome = Pick<ReviewerAnswer, "verdict" | "kid">;

function decide(
  state: RealmState,
  command: z.infer<typeof answerSchema>,
  { crypto, time }: Context,
): Outcome | Refusal {
  const open = reviewNamed(state, command.review);
  if (!open || !awaits(open.review, command.reviewer, time)) return NOT_AWAITED;
  // Its closing entry may have been left out, and an objection would then land on the payee's new account.
  if (state.rules >= 2 && state.intents.get(command.review)?.ending) return NOT_AWAITED;
  if (command.signed === undefined) return { verdict: "malformed", kid: undefined };

  const request = authenticateLogged(state, state.oversight.reviewers, command.signed, VERDICT_TYPE, {
    crypto,
    time,
  });
  if (isRefusal(request)) return request;
  const claims = parseWith(verdictClaimsSchema, request.claims, "invalid_verdict");
  if (isRefusal(claims)) return claims;
  const subject = subjectOf(crypto, command.review, open.digest, open.review);
  if (claims.iss !== command.reviewer || claims.subject !== subject || claims.note !== command.note) {
    return refuse(
      "invalid",
      "invalid_verdict",
      "The verdict is not signed by this reviewer over this subject and note",
    );
  }
  return { verdict: claims.verdict, kid: request.signer.kid };
}

/** One reviewer's answer. The signature is checked here, so an operator cannot log a pass that nobody gave. */
export const answerReview = defineCommand({
  schema: answerSchema,
  type: "review.answered",
  intent: ({ review }) => review,
  attachments: ({ note }) => [note],
  decide,
  apply(state, { command: { review, reviewer, note }, outcome: { verdict, kid }, index, time }) {
    const intent = state.intents.get(review);
    if (intent && verdict === "object") noteObjection(state, intent.proposal, time);
    reviewNamed(state, review)!.review.answers.push({ reviewer, verdict, kid, note, index });
  },
});
