import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { intentKey } from "../history";
import { parseMoney } from "../money/money";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { checkRemark, remarkSchema } from "./remark";

export const RECALL_STAGES = ["asked", "recovered", "refused"] as const;
export type RecallStage = (typeof RECALL_STAGES)[number];

/** A person's word on calling a payment back. Only the bank's own files give a limit or a bill back. */
export const noteRecall = defineCommand({
  schema: remarkSchema.extend({
    kind: z.literal("intent.recall"),
    stage: z.enum(RECALL_STAGES),
    /** All that has come back so far. */
    recovered: z.string().max(40).optional(),
    note: digestSchema.optional(),
  }),
  since: 2,
  type: "recall.noted",
  intent: ({ intent }) => intent,
  reads: (_state, { intent }) => [intentKey(intent)],
  attachments: ({ note }) => [note],
  decide(state, command, context): { noted: true } | Refusal {
    const { stage, recovered } = command;
    if (stage === "recovered" ? isRefusal(parseMoney(recovered ?? "")) : recovered !== undefined)
      return refuse(
        "invalid",
        "invalid_amount",
        "An amount goes with a recovery, and only with that",
        "amount",
      );
    return checkRemark(state, command, context) ?? { noted: true };
  },
  apply: () => undefined,
});
