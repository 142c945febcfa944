import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import type { Action } from "../../kernel/catalogue/action";
import { attachedText } from "../../kernel/crypto/attachment";
import { operationOf } from "../../kernel/lookup";
import type { FactValues } from "../../kernel/records/look-up";
import { refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { accountName } from "../evidence/names";
import { findRecord } from "../bank/records";
import { detailsOf } from "../plans/providers/payees";
import { storyOf, withLatestFacts } from "./latest-facts";
import type { PaymentView } from "./payments-on";
import { bankRecordView, billViews, lookedUpView, type RecordView } from "./record-view";

const noSuchRecord = refuse("absent", "not_found", "There is no such record");

export interface RecordPage extends RecordView {
  kind: "Bill" | "Payment received" | "Payment sent" | "Record";
  name: string;
  /** What it says, by label. All of it is outside text. */
  details: [label: string, text: string][];
}

async function billPage(gateway: Gateway, tag: string): Promise<RecordPage | undefined> {
  const [view] = await billViews(gateway, [tag]);
  if (!view) return undefined;
  const { number, payee, account, dueOn } = view.bill!;
  const details: RecordPage["details"] = [
    ["Payee", (await detailsOf(gateway, payee))?.name ?? payee],
    ["Paid from", await accountName(gateway, account)],
    ["Due", dueOn],
  ];
  return { ...view, kind: "Bill", name: number, details };
}

async function bankPage(gateway: Gateway, id: string): Promise<RecordPage | undefined> {
  const [view, found] = [await bankRecordView(gateway, id), await findRecord(gateway, id)];
  if (!view || !found) return undefined;
  const { counterparty, reference = "", day } = found.details;
  const isReceived = ["received", "reversed"].includes(found.execution.fate ?? "");
  const details: RecordPage["details"] = [
    [isReceived ? "From" : "To", counterparty.name],
    ["Account", await accountName(gateway, found.execution.account)],
    ["Day", day],
  ];
  return { ...view, kind: isReceived ? "Payment received" : "Payment sent", name: reference || id, details };
}

async function sourcePage(gateway: Gateway, intent: string): Promise<RecordPage | undefined> {
  const { entries, attachments } = await storyOf(gateway, intent);
  if (entries.length === 0) return undefined;
  const proposal = withLatestFacts((entries[0] as Entry<"intent.propose">).command, entries);
  const [action, facts] = [proposal.action.digest, proposal.facts?.lookUp?.details ?? ""].map(
    (at) => attachments[at],
  );
  if (!action || !facts) return undefined;
  const { key } = operationOf(gateway.peek(), proposal.action).record!;
  return {
    ...(await lookedUpView(gateway, proposal)),
    kind: "Record",
    name: String((JSON.parse(attachedText(action)) as Action).params[key]),
    details: Object.entries(JSON.parse(attachedText(facts)) as FactValues).map(([name, value]) => [
      name,
      String(value),
    ]),
  };
}

/** Each payment, followed by its repairs if it came back. */
async function withRepairs(gateway: Gateway, payments: PaymentView[]): Promise<PaymentView[]> {
  const all = [];
  for (const payment of payments) {
    const cameBack = payment.status === "returned" || payment.status === "bank_rejected";
    const repairs = cameBack ? ((await bankRecordView(gateway, payment.id))?.payments ?? []) : [];
    all.push(payment, ...(await withRepairs(gateway, repairs)));
  }
  return all;
}

const PAGES = new Map([
  ["bill", billPage],
  ["bank", bankPage],
  ["source", sourcePage],
]);

/** A record with its payments, refunds and repairs. */
export async function readRecord(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<RecordPage | Refusal> {
  const refused = await checkRole(gateway, caller, ROLES);
  if (refused) return refused;
  const [, kind = "", key = ""] = /^(\w+)-([\w-]{1,64})$/.exec(id) ?? [];
  const page = await PAGES.get(kind)?.(gateway, key);
  return page ? { ...page, payments: await withRepairs(gateway, page.payments) } : noSuchRecord;
}
