import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { pendingChanges } from "./pending";
import { maySign } from "./sign-change";
import { personSignatureSchema } from "./signature";
import { consumeSignature, signerOf } from "./signers";

/** Anyone who could countersign a pending change can instead decline it, and its proposer can withdraw it. */
export const withdrawChange = defineCommand({
  schema: z.strictObject({
    kind: z.literal("change.withdraw"),
    change: digestSchema,
    signature: personSignatureSchema,
  }),
  type: "change.withdrawn",
  decide(state, { kind, change, signature }, context): { kind: string } | Refusal {
    const pending = pendingChanges(state).get(change);
    if (!pending) return refuse("absent", "not_found", "This change is no longer pending");
    const person = signerOf(state, { kind, subject: change, replaces: pending.index }, signature, context);
    if (isRefusal(person)) return person;
    if (!maySign(state, person, pending.change))
      return refuse("forbidden", "not_an_admin", "Only an admin can decline this");
    return { kind: pending.change.kind };
  },
  apply(state, { command, time }) {
    consumeSignature(state, command.signature, time);
    state.pending.delete(command.change);
  },
});
