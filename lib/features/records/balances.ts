import type { Bill } from "../../../prisma/generated/sqlite/client";
import type { Db } from "../../adapters/store/store";
import type { HistoryValue } from "../../kernel/history";
import { balanceOf, paymentsOf } from "../../kernel/records/bills";
import { memoOf, numberKey } from "../../kernel/references/citations";

/** Some of a realm's history, outside any commit. */
export async function historyOf(db: Db, realm: string, keys: string[]) {
  const memos = await db.memo.findMany({ where: { realm, key: { in: [...new Set(keys)] } } });
  return new Map(memos.map(({ key, value }) => [key, JSON.parse(value) as HistoryValue]));
}

/** Bills with what remains of them and their payments, by the kernel's own arithmetic. */
export async function withBalances(db: Db, realm: string, rows: Bill[], except?: string) {
  const history = await historyOf(db, realm, rows.map(numberKey));
  return rows.flatMap((row) => {
    const memo = memoOf(history, row);
    const bill = memo.bills?.find(({ tag }) => tag === row.tag);
    if (!bill) return [];
    return {
      ...row,
      ...balanceOf(memo, bill, except),
      payments: paymentsOf(memo, bill),
      importedBy: bill.importedBy,
    };
  });
}
