import { executionIn, inheritedFrom, lineageOf } from "../../kernel/bank/executions";
import type { Facts } from "../../kernel/intents/proposal";
import { DAY_MS, type Charge, type Checks, type Order } from "./model/acts";
import { accountIn, accountTag, ANY_DIGEST, eurosText, type Realm } from "./realm";

// What the gateway's doors would look up for a proposal.

type PayeeFacts = NonNullable<Facts["payee"]>;

export const CLEAN: Checks = { name: "match", screening: "clear" };

export function checkFacts(details: string, { name, screening }: Checks, country?: string): PayeeFacts {
  return {
    details,
    nameCheck: name === "match" ? "match" : "no_match",
    screening: screening === "clear" || screening === "hit" ? screening : "not_checked",
    ...(country && { country }),
    ...(screening === "down" && { down: true }),
  };
}

function recordFacts({ history, stage }: Realm, id: string, { corrected, checks }: Order): Facts {
  const execution = executionIn(history, id);
  if (!execution?.creditor) return {};
  const { account, amount, uploadedBy, doubtful } = execution;
  const creditor = corrected ? accountTag(corrected) : execution.creditor;
  const [details, lineage] = [stage.crypto.digest(id), lineageOf(execution)];
  return {
    payee: checkFacts(details, checks, accountIn(creditor).slice(0, 2)),
    record: {
      id,
      account,
      amount,
      details,
      creditor,
      uploadedBy,
      lineage: lineage.length > 0 ? lineage : undefined,
      doubtful: doubtful && true,
      ...inheritedFrom(execution),
    },
  };
}

export const chargeFacts = ({ euros, isDisputed }: Exclude<Charge["said"], string>) => ({
  details: ANY_DIGEST,
  values: { amount: eurosText(euros), disputed: isDisputed },
});

export function factsOf(realm: Realm, order: Order): Facts {
  const { record, charge, day, checks } = order;
  if (charge?.said === "none") return {};
  if (charge) return { lookUp: charge.said === "down" ? { down: true } : chargeFacts(charge.said) };
  if (record) return recordFacts(realm, record, order);
  const payee = checkFacts(realm.log.state.payees.get(order.payee!)!.details, checks);
  return day ? { payee, window: { timeZone: "UTC", opensAt: day, closesAt: day + DAY_MS } } : { payee };
}
