import type { Order } from "../adapters/connectors/connector";
import { readEntry } from "../adapters/store/entries";
import { profileIn } from "../formats/entries/profile-schemas";
import { recordBehind } from "../formats/entries/record-behind";
import { exposureOf, type Action } from "../kernel/catalogue/action";
import { paramOfType } from "../kernel/catalogue/operation";
import { attachedText } from "../kernel/crypto/attachment";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { operationOf } from "../kernel/lookup";
import type { Gateway } from "./gateway";

/** The salted plain action of an open intent. */
export async function actionContentOf(
  { store, id }: Gateway,
  { index, proposal }: OpenIntent,
): Promise<string | undefined> {
  return (await readEntry(store.db, id, index))?.attachments?.[proposal.action.digest];
}

/**
 * The plain action and payee behind an intent. Each is checked against the digest that the token is bound
 * to, so a row edited in the database cannot redirect a payment.
 */
export async function orderOf(gateway: Gateway, intent: OpenIntent, knownContent?: string): Promise<Order> {
  const { proposal, findings } = intent;
  const content = knownContent ?? (await actionContentOf(gateway, intent));
  if (content === undefined || gateway.crypto.digest(content) !== proposal.action.digest) {
    throw new Error(`The stored action of intent ${proposal.id} does not match its digest`);
  }
  const action = JSON.parse(attachedText(content)) as Action;
  const operation = operationOf(gateway.peek(), proposal.action);
  let payee: Order["payee"];
  if (findings.payee) {
    const details = await gateway.profile(findings.payee);
    if (!details) throw new Error(`The payee's details for intent ${proposal.id} are missing`);
    payee = { id: action.params[paramOfType(operation, "payee")!] as string, ...profileIn<"payee">(details) };
  }
  const record = proposal.facts?.record;
  const entry = record && (await readEntry(gateway.store.db, gateway.id, intent.index));
  const beneficiary =
    record && recordBehind(gateway.crypto, gateway.peek(), proposal, entry?.attachments)?.beneficiary;
  if (record && !beneficiary) throw new Error(`The bank record of intent ${proposal.id} is missing`);
  const exposure = exposureOf(operation, action.params);
  return {
    id: proposal.id,
    action,
    operation,
    exposure,
    payee,
    record,
    beneficiary,
    time: gateway.now(),
  };
}
