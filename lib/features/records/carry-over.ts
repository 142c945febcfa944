import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import type { Command } from "../../kernel/all-commands";
import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { numbersOfAction } from "../../kernel/catalogue/sealed-action";
import type { Status } from "../../kernel/intents/status";
import { stageOf } from "../../kernel/intents/tallies";
import { formatMoney } from "../../kernel/money/money";
import { LEDGER_CHANGED } from "../../kernel/records/import-ledger";
import { ALREADY_CARRIED, firstWithNumbers } from "../../kernel/references/carry-over";
import { spellingOf } from "../../kernel/references/numbers";
import { isRefusal } from "../../kernel/refusal";
import { logBills, type BillRow } from "./log-bills";

const ROWS_PER_COMMIT = 2000;
const BYTES_PER_ENTRY = 15_000;

type Carry = Command<"references.carry">;

/** The latest version that a stored action fits, since its row does not say which it was. */
function operationOfRow(gateway: Gateway, { operation }: Intent, params: Params): Operation | undefined {
  const names = Object.keys(params);
  return gateway
    .peek()
    .operations.get(operation)!
    .findLast(
      ({ definition }) =>
        names.every((name) => name in definition.params) &&
        definition.order.every((name) => name in params || definition.params[name]!.optional),
    )?.definition;
}

/** None if its text has been erased. A repair has those of its original, unless that still counts itself. */
async function numbersOfRow(
  gateway: Gateway,
  row: Intent,
): Promise<Carry["payments"][number]["numbers"] | undefined> {
  const params = JSON.parse(row.params) as Params;
  const operation = operationOfRow(gateway, row, params);
  if (operation?.bankRecord?.state !== "failed")
    return operation && numbersOfAction((await gateway.sealer()).tag, operation, params);
  const id = params[paramOfType(operation, "record")!] as string;
  const original = await gateway.store.db.intent.findFirst({ where: { id, status: "failed" } });
  return original ? numbersOfRow(gateway, original) : undefined;
}

/** The entries for the next payments of version 1, or none if no more have numbers. */
async function nextCarries(gateway: Gateway, from: number, end: number): Promise<Carry[]> {
  const carries: Carry[] = [];
  let [bytes, next] = [Infinity, from];
  while (carries.length === 0 && next < end) {
    const rows = await gateway.store.db.intent.findMany({
      where: { realm: gateway.id, entry: { gte: next, lt: end }, currency: { not: null } },
      orderBy: { entry: "asc" },
      take: ROWS_PER_COMMIT,
    });
    next = rows.length < ROWS_PER_COMMIT ? end : Number(rows.at(-1)!.entry) + 1;
    for (const row of rows) {
      const stage = stageOf(row.status as Status);
      const numbers = stage && (await numbersOfRow(gateway, row));
      if (!numbers) continue;
      const amount = formatMoney({ currency: row.currency!, minor: row.amountMinor! });
      const payment = { intent: row.id, agent: row.agent, amount, numbers };
      const size = JSON.stringify(payment).length + 24;
      if ((bytes += size) > BYTES_PER_ENTRY) {
        carries.push({ kind: "references.carry", from: carries.at(-1)?.to ?? from, to: 0, payments: [] });
        bytes = size;
      }
      carries.at(-1)!.payments.push({ ...payment, stage: stage === "turnedDown" ? stage : "committed" });
      carries.at(-1)!.to = Number(row.entry) + 1;
    }
  }
  if (carries.length > 0) carries.at(-1)!.to = next;
  return carries;
}

async function carryPayments(gateway: Gateway): Promise<void> {
  for (;;) {
    const [from, end] = await gateway.read(
      (state) => [state.numbersCarriedTo, firstWithNumbers(state)] as const,
    );
    const [command, ...rest] = await nextCarries(gateway, from, end);
    if (!command) return;
    const logged = await gateway.submit({ command, sequel: rest.map((next) => ({ command: next })) });
    if (isRefusal(logged) && logged.code !== ALREADY_CARRIED)
      throw new Error(`Earlier payments could not be carried over: ${logged.message}`);
  }
}

/** Version 1 kept its ledger outside the log. Bills keep their ids, which running plans may hold. */
async function carryLedger(gateway: Gateway): Promise<void> {
  const where = { realm: gateway.id };
  const rows = await gateway.store.db.ledgerInvoice.findMany({ where, orderBy: { id: "asc" } });
  if (rows.length === 0) return;
  // It told INV-42 from INV-042. They are one bill now, and an import of both says so.
  const bills = new Map<string, BillRow>(
    rows.map((row) => [`${row.payee} ${spellingOf(row.reference)}`, { ...row, number: row.reference }]),
  );
  const logged = await logBills(gateway, { bills: [...bills.values()] }, { after: undefined });
  if (isRefusal(logged) && logged.code !== LEDGER_CHANGED)
    throw new Error(`The ledger could not be carried over: ${logged.message}`);
  await gateway.store.write(({ db }) => db.ledgerInvoice.deleteMany({ where }));
}

/** Brings what version 1 stored of payments and bills under version 2. It carries on where a crash left it. */
export async function carryOver(gateway: Gateway): Promise<void> {
  await carryPayments(gateway);
  await carryLedger(gateway);
}
