import { z } from "zod";
import { checkOwnSignature, type PersonCaller } from "../../engine/caller";
import type { Committed, Gateway, Submission } from "../../engine/gateway";
import { DECISIONS } from "../../kernel/approvals/ballot";
import { textSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { personSignatureSchema } from "../../kernel/signing/signature";
import type { RealmState } from "../../kernel/state";
import { recheckPayees } from "./recheck";

export const noteSchema = textSchema(2000).regex(/\S/, "Cannot be empty");

export const signedVoteSchema = z.object({
  decision: z.enum(DECISIONS),
  /** The voter's reason. They choose its salt, since they sign its digest. */
  note: z.object({ salt: z.base64url().min(16).max(64), text: noteSchema }).optional(),
  signature: personSignatureSchema,
});

/** The parts of a submission that every vote has. */
export function sealVote(
  { crypto }: Gateway,
  { decision, note, signature }: z.infer<typeof signedVoteSchema>,
) {
  const attachment = note && attach(crypto, note.salt, note.text);
  return {
    cast: { decision, note: attachment?.digest, signature },
    attachments: attachment && contentsOf(attachment),
  };
}

const notAsShown = refuse(
  "forbidden",
  "bad_signature",
  "What you signed is not what is waiting now, so nothing was counted. Look at it again",
);

/** Hands a vote in. An approval goes in only once the payees of what it `covers` have been checked again. */
export async function castVote<K extends "intent.vote" | "batch.vote">(
  gateway: Gateway,
  caller: PersonCaller,
  submission: Submission<K> & { command: { kind: K } },
  covers: (state: RealmState) => (OpenIntent | undefined)[],
): Promise<Committed<K> | Refusal> {
  const { decision, signature } = (submission as Submission<"intent.vote">).command;
  const committed =
    checkOwnSignature(caller, signature) ??
    (decision === "approve" ? await recheckPayees(gateway, covers) : undefined) ??
    (await gateway.submit<K>(submission));
  return isRefusal(committed) && committed.code === notAsShown.code ? notAsShown : committed;
}
