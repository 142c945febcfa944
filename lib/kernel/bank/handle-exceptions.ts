import { z } from "zod";
import { defineCommand } from "../command";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { personSignatureSchema } from "../signing/signature";
import { consumeSignature, signerOf } from "../signing/signers";
import { exceptionKey, mayReconcile } from "./bank-file";
import { handlingClaim, handlingSchema } from "./handling";

/** Any admin or approver can hand an open exception on, or take it. Only its owner can close it. */
export const handleExceptions = defineCommand({
  schema: handlingSchema.extend({ kind: z.literal("exception.handle"), signature: personSignatureSchema }),
  type: ({ step }) => ("owner" in step ? "exception.assigned" : "exception.closed"),
  reads: (_state, { lines }) => lines.map(exceptionKey),
  attachments: ({ step }) => ["note" in step ? step.note : undefined],
  decide(state, command, context): { by: string } | Refusal {
    const { lines, step, replaces, signature } = command;
    const person = signerOf(state, handlingClaim(context.crypto, command), signature, context);
    if (isRefusal(person)) return person;
    if (!mayReconcile(person))
      return refuse("forbidden", "wrong_role", "This needs the role admin or approver");
    const open = lines.map((line) => context.history.get(exceptionKey(line)));
    if (open.some((exception) => !exception || exception.closed))
      return refuse("conflict", "not_open", "This is not an open exception any more");
    if (Math.max(...open.map((exception) => Number(exception!.version))) !== replaces)
      return refuse("conflict", "stale_change", "Someone handed this on in the meantime. Look at it again");
    if ("owner" in step && !mayReconcile(state.people.get(step.owner)))
      return refuse("invalid", "invalid_owner", "An owner is an active admin or approver", "owner");
    if ("reason" in step && open.some((exception) => exception!.owner !== person.id))
      return refuse("forbidden", "not_the_owner", "Only its owner can close an exception. Take it first");
    return { by: person.id };
  },
  remember(history, _state, { command: { lines, step }, index }) {
    for (const line of lines)
      history.set(
        exceptionKey(line),
        "owner" in step ? { owner: step.owner, version: index } : { closed: 1 },
      );
  },
  apply: (state, { command, time }) => consumeSignature(state, command.signature, time),
});
