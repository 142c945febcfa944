import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { recordBehind } from "../../formats/entries/record-behind";
import type { Entry } from "../../kernel/all-commands";
import { inheritedFrom, type Execution } from "../../kernel/bank/executions";
import { payeeDetailsSchema } from "../../kernel/catalogue/bank-account";
import type { RecordDetails } from "../../kernel/refunds/bank-record";
import type { RecordFacts } from "../../kernel/refunds/record-facts";
import { executionsAmong } from "./executions";
import type { LineText } from "./line-text";

/** A payment that came in, or one that an intent made or tried to make. */
interface FoundRecord {
  execution: Execution;
  details: RecordDetails;
  inherited: Pick<RecordFacts, "payee" | "key">;
}

async function received(
  { store, id: realm }: Gateway,
  id: string,
): Promise<Pick<FoundRecord, "details"> | undefined> {
  const line = await store.db.bankLine.findUnique({ where: { realm_id: { realm, id } } });
  if (!line) return undefined;
  const { name, account, reference } = JSON.parse(line.text) as LineText;
  const counterparty = payeeDetailsSchema.safeParse({ name, account }).data;
  return counterparty && { details: { counterparty, reference, day: line.day } };
}

/** The payee as the register last held it under the account that was paid. */
async function payeeAsPaid(gateway: Gateway, payee: string, account: string) {
  const where = { realm: gateway.id, payee, account };
  const version = await gateway.store.db.payeeVersion.findFirst({ where, orderBy: { entry: "desc" } });
  const content = version && (await gateway.profile(version.details));
  return content ? profileIn<"payee">(content) : undefined;
}

async function sent(
  gateway: Gateway,
  id: string,
  creditor: string,
): Promise<Pick<FoundRecord, "details"> | undefined> {
  const { db } = gateway.store;
  const row = await db.intent.findUniqueOrThrow({ where: { id } });
  const { leaf, attachments } = (await readEntry(db, gateway.id, Number(row.entry)))!;
  const { command: proposal } = JSON.parse(leaf) as Entry<"intent.propose">;
  const counterparty = row.payee
    ? await payeeAsPaid(gateway, row.payee, creditor)
    : recordBehind(gateway.crypto, gateway.peek(), proposal, attachments)?.beneficiary;
  if (!counterparty) return undefined;

  const news = await db.bankLine.findFirst({
    where: { realm: gateway.id, intent: id, outcome: { in: ["returned", "rejected"] } },
  });
  const refusal =
    row.status === "failed" ? (JSON.parse(row.reasons) as { code: string }[])[0]?.code : undefined;
  const { reference } = JSON.parse(row.params) as { reference?: string };
  const day = new Date(Number(row.time)).toISOString().slice(0, 10);
  return {
    details: {
      counterparty,
      reference,
      day,
      reason: news ? (JSON.parse(news.text) as LineText).reason : refusal,
    },
  };
}

/** Undefined if there is no such payment, or its other party is not known well enough to be paid. */
export async function findRecord(gateway: Gateway, id: string): Promise<FoundRecord | undefined> {
  const execution = (await executionsAmong(gateway, [id])).get(id);
  if (!execution?.creditor) return undefined;
  const found = await (execution.fate === "received" || execution.fate === "reversed"
    ? received(gateway, id)
    : sent(gateway, id, execution.creditor));
  return found && { execution, inherited: inheritedFrom(execution), ...found };
}
