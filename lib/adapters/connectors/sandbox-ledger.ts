import { decimalsOf, type Money } from "../../kernel/money/money";
import { groupCommit } from "../store/group-commit";
import type { Cell, Store } from "../store/store";

/** A customer account that was never opened starts with this many whole units, so any realm can try the bank. */
const OPENING_UNITS = 1_000_000n;

/** The bank's own accounts, which may go below zero. No account id can hold a colon. */
export const bankAccount = (purpose: "capital" | "clearing", currency: string) =>
  `bank:${purpose}:${currency}`;
const isBanks = (account: string) => account.startsWith("bank:");

export interface Transfer {
  /** A transfer whose id is known is not made again; its first outcome is returned. */
  id: string;
  debit: string;
  credit: string;
  amount: Money;
  time: number;
  /** Records the id as refused with this code, and moves nothing. */
  withdrawn?: string | undefined;
}

export const TRANSFERS_AT_ONCE = 1024;

/** A double-entry ledger: each transfer debits one account and credits another, so balances sum to zero. */
export function sandboxLedger(store: Store, realm: string) {
  return groupCommit(TRANSFERS_AT_ONCE, (transfers: Transfer[]) =>
    store.commit(async (sql) => {
      const names = new Set(
        transfers.flatMap(({ debit, credit, amount }) => [
          debit,
          credit,
          bankAccount("capital", amount.currency),
        ]),
      );
      // A connection takes statements in order, so both reads come after the lock.
      const [, earlier, rows] = await Promise.all([
        sql.lock(`sandbox ${realm}`),
        sql.query<{ id: string; refusal: string | null }>(
          `SELECT "id", "refusal" FROM "SandboxTransfer" WHERE "id" IN (VALUES ?)`,
          transfers.map(({ id }) => [id]),
        ),
        sql.query<{ id: string; currency: string; balanceMinor: string }>(
          `SELECT "id", "currency", "balanceMinor" FROM (VALUES ?) AS wanted CROSS JOIN "SandboxAccount"
           WHERE "realm" = column1 AND "id" = column2`,
          [...names].map((name) => [realm, name]),
        ),
      ]);
      const outcomes = new Map(earlier.map(({ id, refusal }) => [id, refusal]));
      const accounts = new Map(
        rows.map(({ id, currency, balanceMinor }) => [id, { currency, minor: BigInt(balanceMinor) }]),
      );
      const journal: Cell[][] = [];

      function accountOf(id: string, { debit, amount: { currency }, time }: Transfer): Money {
        const capital = bankAccount("capital", currency);
        if (!accounts.has(id)) {
          accounts.set(id, { currency, minor: 0n });
          const amount = { currency, minor: OPENING_UNITS * 10n ** BigInt(decimalsOf(currency)!) };
          if (!isBanks(id) && debit !== capital)
            post({ id: `opening ${realm} ${id}`, debit: capital, credit: id, amount, time });
        }
        return accounts.get(id)!;
      }

      function post(transfer: Transfer): string | null {
        const { id, debit, credit, amount, time } = transfer;
        if (outcomes.has(id)) return outcomes.get(id)!;
        const [from, to] = [accountOf(debit, transfer), accountOf(credit, transfer)];
        let refusal: string | null = null;
        if (transfer.withdrawn) refusal = transfer.withdrawn;
        else if (from.currency !== amount.currency || to.currency !== amount.currency)
          refusal = "currency_mismatch";
        else if (!isBanks(debit) && debit === credit) refusal = "same_account";
        else if (!isBanks(debit) && from.minor < amount.minor) refusal = "insufficient_funds";
        else {
          from.minor -= amount.minor;
          to.minor += amount.minor;
        }
        outcomes.set(id, refusal);
        journal.push([id, realm, time, debit, credit, amount.currency, amount.minor, refusal]);
        return refusal;
      }

      const refusals = transfers.map(post);
      sql.send(
        `INSERT INTO "SandboxTransfer" ("id", "realm", "time", "debit", "credit", "currency", "amountMinor", "refusal") VALUES ?`,
        journal,
      );
      sql.send(
        `INSERT INTO "SandboxAccount" ("realm", "id", "currency", "balanceMinor") VALUES ?
         ON CONFLICT ("realm", "id") DO UPDATE SET "balanceMinor" = excluded."balanceMinor"`,
        [...accounts].map(([id, { currency, minor }]) => [realm, id, currency, String(minor)]),
      );
      return refusals;
    }),
  );
}

/** Pays money into an account from the bank's capital, opening it if need be. */
export async function deposit(
  store: Store,
  realm: string,
  account: string,
  amount: Money,
  time: number,
): Promise<void> {
  const debit = bankAccount("capital", amount.currency);
  await sandboxLedger(store, realm).add({
    id: `deposit ${realm} ${account} ${time}`,
    debit,
    credit: account,
    amount,
    time,
  });
}
