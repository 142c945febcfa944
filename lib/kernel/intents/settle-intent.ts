import { z } from "zod";
import { executionKey, rememberExecution } from "../bank/executions";
import { notePaidAfterFailure, takenBy } from "../bank/paid-after-failure";
import { digestSchema, textSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse } from "../refusal";
import { orderCancelledBy, trackStandingOrders } from "../standing-orders/track";
import { moveIntent, movesIntent } from "./lifecycle";
import type { OpenIntent } from "./open-intent";
import { intentIdSchema } from "./proposal";
import { SETTLEMENTS, type Settlement, type Status } from "./status";

export const connectorCodeSchema = z.string().regex(/^\w{1,64}$/);
export const MAX_MISMATCH_LENGTH = 500;

export function keepHandle(intent: OpenIntent, digest: string | undefined, index: number): void {
  if (digest) intent.handle ??= { digest, index };
}

const schema = z.strictObject({
  code: connectorCodeSchema.optional(),
  /** The digest of the attachment that holds what a look-up needs of the answer. Since version 2. */
  handle: digestSchema.optional(),
  intent: intentIdSchema,
  kind: z.literal("intent.settle"),
  /** Which of the operation's matches an unknown answer failed. Since version 2. */
  mismatch: textSchema(MAX_MISMATCH_LENGTH).optional(),
  /** The digest of the attachment that holds the connector's answer. */
  result: digestSchema.optional(),
  settlement: z.enum(SETTLEMENTS).optional(),
  status: z.enum(["executed", "failed", "unknown"]),
});

interface Settled {
  status: Status;
  late?: true;
  /** What uploaded files said of it while its outcome was open, which counts from now on. */
  settlement?: Settlement | undefined;
  /** The standing order that it cancelled. */
  cancels?: string | undefined;
}

/** What the connector answered. `failed` is only ever a definite refusal, since it gives the limits back. */
export const settleIntent = defineCommand<z.infer<typeof schema>, Settled>({
  schema,
  type: "intent.settled",
  ...movesIntent,
  reads(state, command) {
    // Only a failure gives the business key, the numbers and the limits back.
    const { claimed } = state.intents.get(command.intent) ?? {};
    const isKept = (key: string) => command.status !== "failed" && /^(key|number|meter) /.test(key);
    const reads = movesIntent.reads(state, command).filter((key) => !isKept(key));
    return claimed ? [...reads, executionKey(command.intent)] : reads;
  },
  attachments: ({ result, handle }) => [result, handle],
  decide(state, { intent, status, code, settlement: answered, mismatch }) {
    const { status: before, resolution, claimed, proposal } = state.intents.get(intent) ?? {};
    if (code === "resolved_by_admins" && resolution !== status)
      return refuse("forbidden", "not_resolved", "Two admins have not signed this outcome");
    const isPaid = status === "executed" && answered !== "rejected" && answered !== "returned";
    const cancels = isPaid && proposal ? orderCancelledBy(state, proposal.action)?.id : undefined;
    const settled = { cancels, settlement: isPaid ? claimed?.settlement : undefined, status };
    if (before === "executing") return settled;
    const isNews = status !== "unknown" || (mismatch && mismatch !== state.intents.get(intent)?.mismatch);
    if (before === "unknown" && isNews) return { ...settled, late: true };
    return refuse("conflict", "not_executing", "This intent has no spent token that awaits an outcome");
  },
  remember(history, state, entry) {
    const { intent, status, settlement } = entry.command;
    movesIntent.remember(history, state, entry);
    if (status === "unknown") return;
    rememberExecution(
      history,
      state,
      state.intents.get(intent)!.proposal,
      status === "failed" ? status : settlement,
    );
  },
  apply(state, entry) {
    const intent = state.intents.get(entry.command.intent)!;
    const [{ status }, claimed] = [entry.outcome, intent.claimed?.settlement];
    if (status === "executed") trackStandingOrders(state, intent, entry);
    if (status === "failed" && claimed && claimed !== "rejected")
      notePaidAfterFailure(state, takenBy(intent.proposal));
    keepHandle(intent, entry.command.handle, entry.index);
    if (entry.command.mismatch) intent.mismatch = entry.command.mismatch;
    moveIntent(state, intent, status);
  },
});
