import { z } from "zod";
import { checkOwnSignature, checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { handlingSchema } from "../../kernel/bank/handling";
import { textSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { personSignatureSchema } from "../../kernel/signing/signature";

const signedSchema = handlingSchema.extend({
  /** What the owner found. They choose its salt, since they sign its digest. */
  salt: z.base64url().min(16).max(64).optional(),
  note: textSchema(2000).regex(/\S/, "Say what you found").optional(),
  signature: personSignatureSchema,
});

/** Hands exceptions to an owner, or closes them, under the caller's signature. */
export async function handleExceptions(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ index: number } | Refusal> {
  const signed = (await checkRole(gateway, caller, ["admin", "approver"])) ?? parseWith(signedSchema, input);
  if (isRefusal(signed)) return signed;
  const { salt, note, ...handling } = signed;
  const isClosing = salt && note && "note" in handling.step;
  const committed =
    checkOwnSignature(caller, handling.signature) ??
    (await gateway.submit({
      command: { kind: "exception.handle", ...handling },
      attachments: isClosing ? contentsOf(attach(gateway.crypto, salt, note)) : undefined,
    }));
  return isRefusal(committed) ? committed : { index: committed.entry.index };
}
