import { defineOperation } from "../formats/standard-operations";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";

const WAIVE_FEE = defineOperation({
  name: "fees.waive",
  title: "Waive a fee",
  description: "Credits a customer for a fee that was charged to them.",
  class: "emit",
  connector: "fee-service",
  params: {
    fee: { type: "text", label: "Fee number", maxLength: 32 },
    amount: { type: "money", label: "Amount" },
  },
  exposure: { amount: "amount" },
  businessKey: ["fee"],
  http: {
    method: "POST",
    path: "/fees/${params.fee}/waivers",
    body: { id: "${intent.id}", cents: "${params.amount.minor}" },
    executed: [201],
    failed: [404, 422],
    lookup: { path: "/waivers/${intent.id}", executed: [200] },
  },
});

/** Two outside systems to look at. Their addresses cannot exist, and no sample grant reaches them. */
export async function addConnectors(cast: Cast): Promise<void> {
  const { key } = cast.keyOf("payment-hub");
  for (const connector of [
    { type: "http", id: "fee-service", url: "https://fees.bank.example/v2" },
    { type: "executor", id: "payment-hub", url: "https://hub.bank.example/procura", key },
  ] as const)
    orThrow(await cast.change({ kind: "connector.set", connector }));
  orThrow(await cast.change({ kind: "operation.define", operation: WAIVE_FEE }));
}
