import type { Operation } from "../../kernel/catalogue/operation";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { chargeFacts } from "./facts";
import type { Charge } from "./model/acts";
import { deed, short, type Deed } from "./realm";
import { CHARGE_REFUND } from "./terms";

// A provider whose charges are looked up before they are refunded.

export const PROVIDER = { type: "http", id: "provider", url: "https://provider.example" } as const;

export const chargeRefund = (apiVersion: number): Operation => ({
  name: CHARGE_REFUND,
  title: "Refund a charge",
  description: "",
  class: "emit",
  connector: "provider",
  params: {
    charge: { type: "text", label: "Charge", maxLength: 40 },
    amount: { type: "money", label: "Amount" },
  },
  order: ["charge", "amount"],
  exposure: { amount: "amount" },
  http: { method: "POST", path: "/refunds", form: { charge: "${params.charge}" }, executed: [200] },
  record: {
    key: "charge",
    path: `/v${apiVersion}/charges/\${params.charge}`,
    facts: {
      amount: { type: "money", minor: "amount", currency: "currency" },
      disputed: { type: "boolean", path: "disputed" },
    },
    cap: "amount",
  },
});

/** The gateway asks the provider again about a refund that waits. */
export function lookUpAgain({ proposal: { id } }: OpenIntent, said: Exclude<Charge["said"], "down">): Deed[] {
  return [
    deed(
      `the provider now says ${JSON.stringify(said)} for ${short(id)}`,
      { kind: "intent.recheck", intent: id, lookUp: said === "none" ? null : chargeFacts(said) },
      () => [{ is: "looked up", id, said }],
    ),
  ];
}
