import type { Bill } from "../../../prisma/generated/sqlite/client";
import type { Db } from "../../adapters/store/store";
import { formatMoney } from "../../kernel/money/money";
import { withBalances } from "./balances";

/** The bills of which something is neither paid nor waiting to be, with that as their `amount`. */
export async function stillDue(db: Db, realm: string, rows: Bill[]): Promise<Bill[]> {
  return (await withBalances(db, realm, rows)).flatMap(({ remaining, waitingMinor, ...bill }) => {
    const minor = remaining.minor - waitingMinor;
    return minor > 0n ? { ...bill, amount: formatMoney({ ...remaining, minor }) } : [];
  });
}
