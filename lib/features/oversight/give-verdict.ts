import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { signedAsDryRun } from "../../kernel/agents/request";
import { textSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { readJson } from "../../kernel/crypto/json";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { NOT_AWAITED } from "../../kernel/oversight/answer-review";
import { MAX_REASON_LENGTH, type ReviewerVerdict } from "../../kernel/oversight/panel";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { readAsReviewer, type ReviewerCaller } from "./reviewer-caller";

export const verdictBodySchema = z.object({
  signed: z
    .string()
    .max(2048)
    .describe(
      "A JWS of typ procura-verdict+jwt, with the claims subject, verdict and, if there is a reason, note",
    ),
  reason: z
    .object({ salt: z.base64url().min(16).max(64), text: textSchema(MAX_REASON_LENGTH) })
    .optional()
    .describe("The claim `note` is the SHA-256, in hex, of the salt, a colon and the text"),
});

async function submitSigned(
  gateway: Gateway,
  answer: { kind: "review.answer"; review: string; reviewer: string },
  body: Uint8Array | Refusal,
) {
  const json = isRefusal(body) ? body : readJson(body);
  const given = isRefusal(json) ? json : parseWith(verdictBodySchema, json.value, "invalid_verdict");
  if (isRefusal(given)) return given;
  const note = given.reason && attach(gateway.crypto, given.reason.salt, given.reason.text);
  return gateway.submit({
    command: { ...answer, signed: given.signed, note: note?.digest },
    attachments: note && contentsOf(note),
  });
}

/**
 * Logs a reviewer's one answer. An answer that cannot be read counts too, as malformed, and sends the
 * intent to a person: a reviewer that is confused gets no second try at a pass.
 */
export async function giveVerdict(
  gateway: Gateway,
  caller: ReviewerCaller,
  review: string,
  body: Uint8Array | Refusal,
): Promise<{ id: string; verdict: ReviewerVerdict } | Refusal> {
  const denied = await readAsReviewer(gateway, caller, () => undefined);
  if (denied) return denied;
  if (!intentIdSchema.safeParse(review).success) return NOT_AWAITED;
  // A broken connection is no answer, so the reviewer may send it again.
  if (isRefusal(body) && body.code === "body_incomplete") return body;
  const answer = { kind: "review.answer", review, reviewer: caller.reviewer } as const;
  const signed = await submitSigned(gateway, answer, body);
  if (!isRefusal(signed)) return { id: review, verdict: signed.entry.outcome.verdict as ReviewerVerdict };
  if (signed.refused === "absent" || signed.refused === "unavailable" || signed.code === signedAsDryRun.code)
    return signed;
  const malformed = await gateway.submit({ command: answer });
  if (isRefusal(malformed)) return malformed;
  return refuse(
    "invalid",
    "invalid_verdict",
    `${signed.message}. The answer is logged as malformed, so a person decides`,
    signed.field,
  );
}
