import { z } from "zod";
import type { Gateway } from "../engine/gateway";
import type { IntentView } from "../features/intents/intent-view";
import { typedMoney } from "../formats/typed-money";
import { intentIdOf } from "../kernel/intents/envelope";
import { planIdOf } from "../kernel/plans/request";
import { isRefusal, parseWith, type Refusal } from "../kernel/refusal";
import { SUPPLIERS } from "./sample-bank";
import { payment, type ScriptedAgent } from "./scripted-agent";
import { STORIES } from "./stories";

const typedPaymentSchema = z.object({
  jti: z.string(),
  payee: z.string(),
  amount: z.string(),
  reference: z.string(),
  summary: z.string().optional(),
});

export interface Tour {
  /** The ids of the seeded plans and intents that it shows. */
  stories: typeof STORIES;
  suppliers: { id: string; name: string }[];
  /** Signs what a visitor typed with the key of `payables`, and proposes it. */
  pay(typed: unknown): Promise<IntentView | Refusal>;
}

export function tourOf(gateway: Gateway, payables: ScriptedAgent): Tour {
  const intent = (jti: string) => intentIdOf(gateway.crypto, gateway.peek(), payables.agent, jti);
  const plan = (jti: string) => planIdOf(gateway, gateway.peek(), payables.agent, jti);
  return {
    stories: {
      hijackedPlan: plan(STORIES.hijackedPlan),
      honestPlan: plan(STORIES.honestPlan),
      wrongAmount: intent(STORIES.wrongAmount),
      changedIban: intent(STORIES.changedIban),
    },
    suppliers: SUPPLIERS.map(({ id, name }) => ({ id, name })),
    async pay(typed) {
      const form = parseWith(typedPaymentSchema, typed);
      if (isRefusal(form)) return form;
      const { jti, payee, amount, reference, summary } = form;
      const action = payment("operating", payee, typedMoney(amount, "EUR"), reference);
      return payables.propose(action, { jti, case: summary ? { summary } : undefined });
    },
  };
}
