import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { recordBehind } from "../../formats/entries/record-behind";
import type { OpenIntent } from "../../kernel/intents/open-intent";

/** Whom each refund or repair pays, by the intent's id. Such a person is on a bank record, not in the register. */
export async function beneficiaryNames(
  gateway: Gateway,
  intents: OpenIntent[],
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  const onRecords = new Map(
    intents.filter(({ proposal }) => proposal.facts?.record).map(({ index, proposal }) => [index, proposal]),
  );
  if (onRecords.size === 0) return names;
  const entries = await readEntriesAt(gateway.store.db, gateway.id, [...onRecords.keys()]);
  for (const { index, attachments } of entries) {
    const proposal = onRecords.get(index)!;
    const name = recordBehind(gateway.crypto, gateway.peek(), proposal, attachments)?.beneficiary.name;
    if (name !== undefined) names.set(proposal.id, name);
  }
  return names;
}
