import { z } from "zod";
import { agentIdSchema } from "../agents/request";
import { defineCommand } from "../command";
import { intentIdSchema } from "../intents/proposal";
import { stageOf } from "../intents/tallies";
import { amountSchema, money } from "../money/money";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import { numberKey } from "./citations";
import { cite } from "./cite";
import { sealedNumbersSchema } from "./sealed-number";

export const ALREADY_CARRIED = "already_carried";

/** The first entry that version 2 decided. The payments before it were logged without their numbers. */
export const firstWithNumbers = ({ rulesPeriods }: RealmState) =>
  rulesPeriods.find(({ version }) => version >= 2)?.from ?? 0;

/**
 * Gives the payments in a stretch of version 1's log the numbers that their stored references cite. It is taken
 * as given, since it can only make a later payment wait for a person.
 */
export const carryNumbers = defineCommand({
  schema: z.strictObject({
    kind: z.literal("references.carry"),
    from: z.int().min(0),
    to: z.int().min(1),
    payments: z.array(
      z.strictObject({
        intent: intentIdSchema,
        agent: agentIdSchema,
        amount: amountSchema,
        numbers: sealedNumbersSchema,
        /** Of an intent that is still open, its status counts instead. */
        stage: z.enum(["committed", "turnedDown"]),
      }),
    ),
  }),
  since: 2,
  type: "references.carried",
  reads: (_state, { payments }) => payments.flatMap(({ numbers }) => numbers.map(numberKey)),
  decide: (state, { from, to }) =>
    from === state.numbersCarriedTo && from < to && to <= firstWithNumbers(state)
      ? {}
      : refuse("conflict", ALREADY_CARRIED, "These are not the next payments to be carried over"),
  remember(history, { intents }, { command }) {
    for (const { amount, stage, ...payment } of command.payments) {
      const open = intents.get(payment.intent);
      cite(history, { ...payment, exposure: money(amount) }, open ? stageOf(open.status) : stage);
    }
  },
  apply(state, { command }) {
    state.numbersCarriedTo = command.to;
    for (const { intent: id, numbers } of command.payments) {
      const intent = state.intents.get(id);
      if (intent && intent.index < command.to)
        intent.proposal = { ...intent.proposal, action: { ...intent.proposal.action, numbers } };
    }
  },
});
