import { lowerPlan } from "../../formats/plans/lower/file";
import { canonical } from "../../kernel/crypto/canonical";
import { endingOfPlan } from "../../kernel/plans/end-plan";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { stepIntentId } from "../../kernel/plans/request";
import { envelopeOf, newId, orderOf, proposalOf, type Holder } from "./agents";
import { CLEAN } from "./facts";
import { OWN_ACCOUNT } from "./model/acts";
import { deed, eurosText, objectOf, short, type Deed, type Realm } from "./realm";

export const PLAN_STEPS = 3;

const pay = (reference: string) =>
  `await attempt(emit.payments.send({ from: input.from, payee: input.payee, amount: input.amount, reference: input.${reference} }));`;

/** Pays one payee in instalments. The payee is an input, so a person must approve the plan whole. */
const FORM = canonical(
  lowerPlan(`export default plan({
    inputs: { from: "Account", payee: "Payee", amount: "Money", first: "Text", second: "Text", third: "Text" },
    emits: { "payments.send": { calls: ${PLAN_STEPS}, each: "900 EUR" } },
  }, async () => { ${["first", "second", "third"].map(pay).join("\n")} });`),
);

export function askPlan(
  realm: Realm,
  holder: Holder,
  payee: string,
  euros: number,
  id = newId(realm),
): Deed[] {
  const [form, objects] = objectOf(realm, FORM);
  const { agent, grant } = holder;
  const [first, second, third] = [0, 1, 2].map((step) =>
    realm.stage.tag(stepIntentId(realm.stage, realm.log.state, id, step)),
  );
  const inputs = {
    from: OWN_ACCOUNT,
    payee,
    amount: eurosText(euros),
    first: first!,
    second: second!,
    third: third!,
  };
  return [
    deed(
      `${agent.slice(0, 12)} sends plan ${short(id)}: ${PLAN_STEPS} times ${euros} EUR to ${payee}`,
      { kind: "plan.submit", id, agent, grant, request: envelopeOf(realm, holder), form, inputs },
      () => [{ is: "asked", order: orderOf(id, "plan", holder, { payee, euros }) }],
      objects,
    ),
  ];
}

/** What the runner does next. Unlike the real one, it carries on after a step that was cancelled too. */
export function runPlan(realm: Realm, plan: OpenPlan, checks = CLEAN): Deed[] {
  const { id, agent, grant, request, inputs } = plan.submission;
  const step = plan.journal.length;
  const end = (status: "completed" | "cancelled") => [
    deed(`plan ${short(id)} ends`, { kind: "plan.end", plan: id, steps: step, status }),
  ];
  if (plan.status === "held") return endingOfPlan(realm.log.state, plan, realm.time) ? end("cancelled") : [];
  const call = plan.proof.crossings[step];
  if (!call) return end("completed");
  const { site, origins } = call;
  if (plan.intent) return [deed(`plan ${short(id)} moves on`, { kind: "plan.answer", plan: id, step, site })];

  const wish = { payee: String(inputs.payee), euros: parseInt(String(inputs.amount)), checks };
  const order = orderOf(
    stepIntentId(realm.stage, realm.log.state, id, step),
    "step",
    { agent, grant, key: request.kid },
    wish,
  );
  const first = plan.intents === 0 || undefined;
  const proposal = proposalOf(
    realm,
    { ...order, group: id },
    { kind: "plan", plan: id, step, site, origins, first },
  );
  const isRedefined =
    realm.log.state.operations.get(order.operation)!.length !== plan.bindings[order.operation];
  return isRedefined ? end("completed") : [proposal];
}
