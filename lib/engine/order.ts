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
import { inTurns } from "./in-turns";

/** What is stored of an order is missing or has been edited, so asking again will not help. */
export class DamagedOrder extends Error {
  readonly id: string;

  constructor(id: string, fault: string) {
    super(`Intent ${id} cannot be sent: ${fault}`);
    this.id = id;
  }
}

/** The salted plain action of an open intent. */
export async function actionContentOf(
  { store, id }: Gateway,
  { index, proposal }: OpenIntent,
): Promise<string | undefined> {
  return (await readEntry(store.db, id, index))?.attachments?.[proposal.action.digest];
}

async function handleOf({ store, id, crypto }: Gateway, { proposal, handle }: OpenIntent) {
  if (!handle) return undefined;
  const content = (await readEntry(store.db, id, handle.index))?.attachments?.[handle.digest];
  if (content === undefined || crypto.digest(content) !== handle.digest)
    throw new DamagedOrder(proposal.id, "its connector's first answer does not match its digest");
  return JSON.parse(attachedText(content)) as Order["handle"];
}

/**
 * The plain action and payee behind an intent. Each is checked against the digest that the token is bound
 * to, so a row edited in the database cannot redirect a payment.
 */
export async function orderOf(gateway: Gateway, intent: OpenIntent, knownContent?: string): Promise<Order> {
  const { proposal, findings } = intent;
  const content = knownContent ?? (await actionContentOf(gateway, intent));
  if (content === undefined || gateway.crypto.digest(content) !== proposal.action.digest) {
    throw new DamagedOrder(proposal.id, "its stored action does not match its digest");
  }
  const action = JSON.parse(attachedText(content)) as Action;
  const operation = operationOf(gateway.peek(), proposal.action);
  let payee: Order["payee"];
  if (findings.payee) {
    const details = await gateway.profile(findings.payee);
    if (!details) throw new DamagedOrder(proposal.id, "its payee's details are missing");
    payee = { id: action.params[paramOfType(operation, "payee")!] as string, ...profileIn<"payee">(details) };
  }
  const record = proposal.facts?.record;
  const entry = record && (await readEntry(gateway.store.db, gateway.id, intent.index));
  const beneficiary =
    record && recordBehind(gateway.crypto, gateway.peek(), proposal, entry?.attachments)?.beneficiary;
  if (record && !beneficiary) throw new DamagedOrder(proposal.id, "its bank record is missing");
  const accounts: Order["accounts"] = new Map();
  const named = operation.order.filter((name) => operation.params[name]!.type === "account");
  for (const id of [record?.account, ...named.map((name) => action.params[name] as string | undefined)]) {
    const digest = id && gateway.peek().accounts.get(id)?.details;
    const details = digest && (await gateway.profile(digest));
    if (details) accounts.set(id, profileIn<"account">(details));
  }
  const exposure = exposureOf(operation, action.params);
  return {
    id: proposal.id,
    agent: proposal.agent,
    batch: proposal.source.kind === "batch" ? proposal.source.batch : undefined,
    action,
    operation,
    exposure,
    accounts,
    payee,
    record,
    beneficiary,
    deferred: intent.deferred,
    handle: await handleOf(gateway, intent),
    time: gateway.now(),
  };
}

/** Rejects if the database cannot be read. `knownContent` is for a single intent. */
export async function ordersOf(gateway: Gateway, intents: OpenIntent[], knownContent?: string) {
  const prepare = (intent: OpenIntent) =>
    orderOf(gateway, intent, knownContent).catch((error: unknown) => {
      if (error instanceof DamagedOrder) return error;
      throw error;
    });
  return intents.length === 1 ? [await prepare(intents[0]!)] : inTurns(intents, prepare);
}
