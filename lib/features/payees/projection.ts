import type { Projector } from "../../engine/projector";
import { changesMadeBy } from "../../formats/entries/changes";
import { isEntry } from "../../kernel/all-commands";
import type { PayeeAsRuled } from "../../kernel/intents/policy-request";

const asRuled = ({ id, groups, country, accountSince, accountChanged }: PayeeAsRuled): PayeeAsRuled => ({
  id,
  groups,
  country,
  accountSince,
  accountChanged,
});

export const projectPayeeVersions: Projector = ({ entry, objects }, { realm, state, writes }) => {
  if (!isEntry(entry, "change.sign")) return;
  const payees = changesMadeBy("payees.set", entry, objects).flatMap((change) => change.payees);
  const made = { realm, entry: entry.index, time: entry.time, signers: entry.outcome.signers.join() };
  const data = payees.map(({ id, details, account, verification, blocked }) => ({
    payee: id,
    details,
    account,
    verification,
    blocked,
    facts: JSON.stringify(asRuled(state.payees.get(id)!)),
    ...made,
  }));
  for (const row of data) writes.insert("PayeeVersion", row);
};
