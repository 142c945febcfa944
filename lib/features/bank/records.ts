import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { recordBehind } from "../../formats/entries/record-behind";
import type { Entry } from "../../kernel/all-commands";
import { inheritedFrom, lineageOf, type Execution } from "../../kernel/bank/executions";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import { payeeDetailsSchema } from "../../kernel/catalogue/bank-account";
import { operationOf } from "../../kernel/lookup";
import type { RecordDetails } from "../../kernel/refunds/bank-record";
import { MAX_LINEAGE, type RecordFacts } from "../../kernel/refunds/record-facts";
import { executionsAmong } from "./executions";
import type { LineText } from "./line-text";

/** A payment that came in, or one that an intent made or tried to make. */
interface FoundRecord {
  execution: Execution;
  details: RecordDetails;
  /** What a proposal repeats of it for the rules. */
  inherited: Omit<RecordFacts, "id" | "account" | "amount" | "details" | "creditor">;
}

type Described = Pick<FoundRecord, "details"> & Pick<RecordFacts, "ranOnSandbox">;

async function received({ store, id: realm }: Gateway, id: string): Promise<Described | undefined> {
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

async function proposalOf({ store: { db }, id: realm }: Gateway, entry: bigint) {
  const { leaf, attachments } = (await readEntry(db, realm, Number(entry)))!;
  return { proposal: (JSON.parse(leaf) as Entry<"intent.propose">).command, attachments };
}

/** The records that led to one, oldest first. History has none from rules version 1, but their entries do. */
async function traceLineage(gateway: Gateway, id: string, execution: Execution): Promise<string[]> {
  const lineage = lineageOf(execution);
  while (!execution.money && gateway.peek().rules >= 2 && lineage.length <= MAX_LINEAGE) {
    const row = await gateway.store.db.intent.findUnique({ where: { id: lineage[0] ?? id } });
    const earlier = row && (await proposalOf(gateway, row.entry)).proposal.facts?.record?.id;
    if (!earlier) break;
    lineage.unshift(earlier);
  }
  return lineage;
}

async function sent(gateway: Gateway, id: string, creditor: string): Promise<Described | undefined> {
  const { db } = gateway.store;
  const row = await db.intent.findUniqueOrThrow({ where: { id } });
  const { proposal, attachments } = await proposalOf(gateway, row.entry);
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
  const state = gateway.peek();
  return {
    ranOnSandbox: moneyMovedBy(state, operationOf(state, proposal.action)) === "play" || undefined,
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
  const lineage = await traceLineage(gateway, id, execution);
  if (!found || lineage.length > MAX_LINEAGE) return undefined;
  const inherited = {
    ...inheritedFrom(execution),
    lineage: lineage.length > 0 ? lineage : undefined,
    doubtful: execution.doubtful && (true as const),
    ranOnSandbox: execution.money ? undefined : found.ranOnSandbox,
  };
  return { execution, details: found.details, inherited };
}
