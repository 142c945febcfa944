import { foldText } from "../lib/kernel/catalogue/sealed-action";
import { allowancesOf } from "../lib/kernel/grants/allowances";
import { emptyMeter, reserve, spend } from "../lib/kernel/grants/meter";
import { storeMeter } from "../lib/kernel/grants/stored-meter";
import type { History } from "../lib/kernel/history";
import type { Proposal } from "../lib/kernel/intents/proposal";
import { currentOperation } from "../lib/kernel/lookup";
import { payeeTermsSchema } from "../lib/kernel/payees/payee-terms";
import { orThrow } from "../lib/kernel/refusal";
import type { Workload } from "./workload";

const MONTH_SECONDS = 30 * 86_400;
const SEND = "payments.send";

/** Every action is asked about each of these, and none is held by them. */
const CONDITIONS = [
  'principal.department == "support" && principal.tier == 3',
  'context has payee && context.payee.attributes.kyc != "verified"',
  "(context.time.hour < 8 || context.time.hour >= 18 || !context.time.businessDay) && context.amount > 6000000",
  "context has payee && context.payee.median > 0 && context.amount > 3 * context.payee.median && context.amount > 6000000",
];

export const customerNamed = (number: number) => `cus_${number}`;

/** Gives payments a customer, the agent's grant a window per customer, and the policy four rules more. */
export async function addKeysAndRules({ gateway, cast, agent, policy }: Workload): Promise<void> {
  const change = async (made: Parameters<typeof cast.change>[0]) => orThrow(await cast.change(made));
  const state = gateway.peek();
  const { definition } = currentOperation(state, SEND)!;
  const customer = { type: "text", label: "Customer", maxLength: 40 } as const;
  const [params, order] = [{ ...definition.params, customer }, [...definition.order, "customer"]];
  await change({ kind: "operation.define", operation: { ...definition, params, order } });

  await change({
    kind: "attributes.set",
    attributes: {
      agent: { department: "text", tier: "integer" },
      payee: { kyc: ["verified", "pending"] },
      account: {},
    },
  });
  const { id, name, owner, key, models } = state.agents.get(agent.agent)!;
  await change({
    kind: "agent.update",
    id,
    name,
    owner,
    key,
    models,
    attributes: { department: "support", tier: 2 },
  });
  const payees = [...state.payees.values()].map((payee) =>
    payeeTermsSchema.strip().parse({ ...payee, attributes: { kyc: "verified" } }),
  );
  await change({ kind: "payees.set", payees });
  const rules = CONDITIONS.map(
    (condition, place) =>
      `@id("more-${place}") @hold("approvers:1") forbid (principal, action, resource) when { ${condition} };`,
  );
  await cast.publishAsIs({
    kind: "policy.publish",
    text: [policy, ...rules].join("\n"),
    weights: state.policy.weights,
  });

  const terms = structuredClone(state.grants.get(agent.grant)!.terms);
  terms.permissions[0]!.unattended[0]!.windows.push({
    seconds: MONTH_SECONDS,
    count: 20,
    total: "500000.00 EUR",
    per: "customer",
  });
  await change({ kind: "grant.renew", grant: agent.grant, terms });
}

export async function addBudget({ cast }: Workload): Promise<void> {
  const total = "90000000000.00 EUR";
  const windows = {
    limits: [{ seconds: 604_800, total, per: "payee" }],
    unattended: [{ seconds: 86_400, total }],
  };
  orThrow(await cast.change({ kind: "budget.set", id: "company", ...windows }));
}

/** Leaves in history what one payment for each of these customers would have left of its window. */
export async function useKeys({ gateway, agent }: Workload, history: History, first: number, count: number) {
  const [state, time, { tag }] = [gateway.peek(), gateway.now(), await gateway.sealer()];
  const { version } = currentOperation(state, SEND)!;
  const meter = emptyMeter();
  reserve(meter, 10_000n);
  spend(meter, 10_000n, time, MONTH_SECONDS);
  for (let number = first; number < first + count; number++) {
    const folded = { customer: tag(foldText(customerNamed(number))) };
    const action = { operation: SEND, version, digest: "", params: { amount: "100.00 EUR" }, folded };
    const [allowance] = allowancesOf(state, {
      agent: agent.agent,
      grant: agent.grant,
      action,
    } as unknown as Proposal);
    storeMeter(history, state, allowance!.meter, meter, time);
  }
}
