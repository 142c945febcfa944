import { isEntry, type Entry } from "../kernel/all-commands";
import { sealFacts } from "../kernel/catalogue/sealed-action";
import { attachedText } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import { operationOf } from "../kernel/lookup";
import { sealBill, type BillText } from "../kernel/records/import-ledger";
import type { FactValues } from "../kernel/records/look-up";
import { refuse, type Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import type { Sealed } from "./sealed";

function lookUpIn(state: RealmState, entry: Entry) {
  if (isEntry(entry, "intent.propose"))
    return { ...entry.command.facts?.lookUp, action: entry.command.action };
  if (!isEntry(entry, "intent.recheck")) return undefined;
  return { ...entry.command.lookUp, action: state.intents.get(entry.command.intent)!.proposal.action };
}

/** Holds the tags that the rules read of a record against the text that people were shown. */
export function checkRecords({
  entry,
  state,
  sealer: { tag },
  attachments = {},
}: Sealed): Refusal | undefined {
  const wrong = refuse(
    "invalid",
    "wrong_record",
    "What the entry says of a record is not what its attachment says",
  );
  if (isEntry(entry, "ledger.list")) {
    const { payee, bills, texts } = entry.command;
    if (attachments[texts] === undefined) return undefined;
    const due = (JSON.parse(attachedText(attachments[texts])) as BillText[]).map(({ number }) =>
      sealBill(tag, payee, number),
    );
    const logged = bills.map((bill) => ({ ...bill, amount: undefined, total: undefined }));
    return canonical(due) === canonical(logged) ? undefined : wrong;
  }
  const found = lookUpIn(state, entry);
  const content = attachments[found?.details ?? ""];
  if (!found || content === undefined) return undefined;
  const plain = JSON.parse(attachedText(content)) as FactValues;
  const due = sealFacts(tag, operationOf(state, found.action).record!, plain);
  return canonical(due) === canonical({ folded: found.folded, values: found.values }) ? undefined : wrong;
}
