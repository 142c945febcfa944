import { z } from "zod";
import { checkOwnSignature, checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { checkProfiles } from "../../formats/entries/profiles";
import { readChange } from "../../kernel/all-changes";
import { textSchema } from "../../kernel/catalogue/names";
import type { Contents } from "../../kernel/crypto/attachment";
import { attachmentsOf } from "../../kernel/decide";
import { RECOVERY_SIGNER } from "../../kernel/people/changes";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { personSignatureSchema } from "../../kernel/signing/signature";
import { checkNoLaterMention } from "../evidence/erasure/mentions";
import { checkAmendments } from "./amendments";
import { prepareRules } from "../policy/prepare-rules";
import { checkAtDoor } from "./check-at-door";

const signedDraftSchema = z.object({
  text: z.string(),
  attachments: z.record(z.string(), textSchema(4096)),
  claim: z.object({ replaces: z.int() }),
  signature: personSignatureSchema,
});

export interface Signed {
  /** The digest of the change. For `grant.issue` it is the new grant's id. */
  id: string;
  /** False while the change waits for its second signature. */
  made: boolean;
  index: number;
}

/** Hands in the first or the second signature of a draft: `{ ...draft, signature }`. */
export async function signChange(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Signed | Refusal> {
  const signed = (await checkRole(gateway, caller, "anyone")) ?? parseWith(signedDraftSchema, input);
  if (isRefusal(signed)) return signed;
  const { text, claim, signature } = signed;
  const giveWay = takingTurns();
  const change =
    (signature.person === RECOVERY_SIGNER ? undefined : checkOwnSignature(caller, signature)) ??
    readChange(text);
  if (isRefusal(change)) return change;
  if (!(await checkRole(gateway, caller, ["admin"]))) await prepareRules(gateway, change);
  const fault =
    checkAtDoor(gateway, gateway.peek(), change) ??
    (change.kind === "attachments.erase" && (await checkNoLaterMention(gateway, caller, change)));
  if (fault) return fault;

  await giveWay();
  const { crypto, tag } = await gateway.sealer();
  const id = crypto.digest(text);
  const objects = { [id]: text };
  const command = { kind: "change.sign", change: id, replaces: claim.replaces, signature } as const;
  const attachments: Contents = {};
  for (const digest of attachmentsOf(command, objects)) {
    const content = signed.attachments[digest];
    if (content !== undefined && crypto.digest(content) === digest) attachments[digest] = content;
  }
  const committed =
    checkProfiles(tag, change, attachments) ??
    (await checkAmendments(gateway, change, attachments)) ??
    (await gateway.submit({ command, objects, attachments }));
  return isRefusal(committed)
    ? committed
    : { id, made: committed.entry.outcome.made, index: committed.entry.index };
}
