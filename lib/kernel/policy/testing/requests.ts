import { standardOperations } from "../../../formats/standard-operations";
import { money } from "../../money/money";

export const operations = standardOperations("bank");

const knownPayee = {
  id: "acme",
  groups: ["suppliers"],
  country: "DE",
  payments: 12,
  detailsAgeDays: 400,
  detailsChanged: false,
  nameCheck: "match",
  screening: "clear",
};

/** An unremarkable payment. */
export function payment(amount = "80.00 EUR", { payee = {}, ...changes } = {}) {
  return {
    agent: "payables",
    subAgent: false,
    operation: operations[0],
    params: { from: "operating", payee: "acme", amount, reference: "tag" },
    exposure: money(amount),
    payee: payee === null ? undefined : { ...knownPayee, ...payee },
    risk: 5,
    probation: false,
    duplicate: false,
    source: "envelope",
    origins: ["author"],
    ...changes,
  };
}
