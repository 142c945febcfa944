import { standardOperations } from "../../../formats/standard-operations";
import { NO_CASE } from "../../intents/case-facts";
import { money } from "../../money/money";
import { UNREMARKABLE_TIME } from "../cases";
import { extrasOf, NO_DECLARATIONS } from "../extras";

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
export function payment(amount = "80.00 EUR", { payee = {}, realm = {}, known = {}, ...changes } = {}) {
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
    extras: extrasOf(
      { ...NO_DECLARATIONS, ...realm },
      {
        exposure: money(amount),
        account: "operating",
        attributes: {},
        medianMinor: 0n,
        time: UNREMARKABLE_TIME,
        case: NO_CASE,
        ...known,
      },
    ),
    ...changes,
  };
}
