import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { noteSchema } from "./cast-vote";
import { findIntent } from "./find-intent";

const commentSchema = z.object({ intent: intentIdSchema, comment: noteSchema });

/** Adds a comment that approvers, admins and auditors see, and the agent does not. */
export async function comment(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const said = (await checkRole(gateway, caller, ["approver", "admin"])) ?? parseWith(commentSchema, input);
  if (isRefusal(said)) return said;
  const row = await findIntent(gateway, caller, said.intent);
  if (isRefusal(row)) return row;
  const note = attach(gateway.crypto, newSalt(), said.comment);
  const committed = await gateway.submit({
    command: { kind: "intent.comment", intent: row.id, by: caller.person, note: note.digest },
    attachments: contentsOf(note),
  });
  return isRefusal(committed) ? committed : undefined;
}
