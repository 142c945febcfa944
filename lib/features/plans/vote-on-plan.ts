import { z } from "zod";
import { checkOwnSignature, checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { planIdSchema } from "../../kernel/plans/open-plan";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { signedVoteSchema } from "../queue/cast-vote";

const planVoteSchema = signedVoteSchema
  .pick({ note: true, signature: true })
  .extend({ plan: planIdSchema, decision: z.enum(["approve", "reject"]) });

export async function voteOnPlan(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ status: string } | Refusal> {
  const cast = (await checkRole(gateway, caller, ["approver"])) ?? parseWith(planVoteSchema, input);
  if (isRefusal(cast)) return cast;
  const note = cast.note && attach(gateway.crypto, cast.note.salt, cast.note.text);
  const committed =
    checkOwnSignature(caller, cast.signature) ??
    (await gateway.submit({
      command: { ...cast, kind: "plan.vote", note: note?.digest },
      attachments: note && contentsOf(note),
    }));
  return isRefusal(committed) ? committed : committed.entry.outcome;
}
