import type { Db } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { foldText, sealAction } from "../../kernel/catalogue/sealed-action";
import { tallyKeysOf, type KeyTally } from "../../kernel/intents/tallies";
import { currentOperation } from "../../kernel/lookup";
import { money } from "../../kernel/money/money";

const LISTED = ["account", "payee", "amount", "reference", "dueOn"] as const;
const WRITTEN = [...LISTED, "currency", "folded"].map((name) => `"${name}"`);
const SELECT_LEDGER = `SELECT "id", ${WRITTEN.join()} FROM "LedgerInvoice" WHERE "realm" IN (VALUES ?)`;
const UPSERT_INVOICES = `INSERT INTO "LedgerInvoice" ("realm", "id", ${WRITTEN.join()}) VALUES ?
  ON CONFLICT ("realm", "id") DO UPDATE SET ${WRITTEN.map((name) => `${name} = excluded.${name}`).join()}`;

export interface LedgerInvoice {
  id: string;
  account: string;
  payee: string;
  amount: string;
  reference: string;
  dueOn: string;
}

const lockOf = (realm: string) => `invoices ${realm}`;

/** Changes the ledger in one transaction that no other change to it overlaps. */
export function writeLedger<T>({ store, id: realm }: Gateway, write: (db: Db) => Promise<T>): Promise<T> {
  return store.write(async ({ db, lock }) => {
    await lock(lockOf(realm));
    return write(db);
  });
}

/**
 * An invoice that stays keeps its reservation, and a row that is the same is not written again. It is raw SQL,
 * since on SQLite a running server waits for this transaction.
 */
export function replaceLedger(gateway: Gateway, invoices: LedgerInvoice[]) {
  const realm = gateway.id;
  return gateway.store.commit(async (sql) => {
    await sql.lock(lockOf(realm));
    const rows = await sql.query<LedgerInvoice>(SELECT_LEDGER, [[realm]]);
    const leaving = new Map(rows.map((row) => [row.id, row]));
    const fresh = [];
    for (const invoice of invoices) {
      const { id, amount, reference } = invoice;
      const held = leaving.get(id);
      leaving.delete(id);
      if (held && LISTED.every((name) => held[name] === invoice[name])) continue;
      const derived = [money(amount).currency, foldText(reference)];
      fresh.push([realm, id, ...LISTED.map((name) => invoice[name]), ...derived]);
    }
    const gone = [...leaving.keys()].map((id) => [realm, id]);
    sql.send(`DELETE FROM "LedgerInvoice" WHERE ("realm", "id") IN (VALUES ?)`, gone);
    await sql.run(UPSERT_INVOICES, fresh);
    const removed = leaving.size;
    return { invoices: invoices.length, added: invoices.length + removed - rows.length, removed };
  });
}

/** An invoice counts as paid while a payment with its payee and reference is open or executed, whoever sent it. */
export async function unpaid(gateway: Gateway, db: Db, invoices: LedgerInvoice[]): Promise<LedgerInvoice[]> {
  const { tag } = await gateway.sealer();
  const state = gateway.peek();
  const paying = currentOperation(state, "payments.send")!;
  const keys = invoices.map(({ account: from, payee, amount, reference }) => {
    const action = sealAction(tag, paying, { from, payee, amount, reference }, "");
    return tallyKeysOf(state, { action }).key ?? "";
  });
  const memos = await db.memo.findMany({ where: { realm: gateway.id, key: { in: keys } } });
  const paid = new Set(
    memos.filter(({ value }) => (JSON.parse(value) as KeyTally).live > 0).map(({ key }) => key),
  );
  return invoices.filter((_invoice, position) => !paid.has(keys[position]!));
}
