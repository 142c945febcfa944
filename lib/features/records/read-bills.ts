import { readEntriesAt } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import { withBalances } from "./balances";

const PAGE_SIZE = 100;

export interface BillView {
  tag: string;
  payee: string;
  account: string;
  number: string;
  dueOn: string;
  /** What the accounting system said. */
  listed: string;
  /** That, less the payments which it has not seen. */
  remaining: string;
}

/** The bills of the last import, earliest due first. Pages count from 1. */
export async function listBills(
  gateway: Gateway,
  caller: PersonCaller,
  { payee, page = 1 }: { payee?: string | undefined; page?: number | undefined } = {},
) {
  const refused = await checkRole(gateway, caller, "anyone");
  if (refused) return refused;
  const { db } = gateway.store;
  const where = { realm: gateway.id, status: "listed", payee };
  const skip = Number.isInteger(page) && page > 1 ? Math.min(page - 1, 1e6) * PAGE_SIZE : 0;
  const rows = await db.bill.findMany({
    where,
    orderBy: [{ dueOn: "asc" }, { id: "asc" }],
    skip,
    take: PAGE_SIZE,
  });
  const bills = (await withBalances(db, gateway.id, rows)).map((bill): BillView => ({
    tag: bill.tag,
    payee: bill.payee,
    account: bill.account,
    number: bill.reference,
    dueOn: bill.dueOn,
    listed: bill.amount,
    remaining: formatMoney(bill.remaining),
  }));
  return { bills, total: await db.bill.count({ where }), pageSize: PAGE_SIZE };
}

/** The latest imports, newest first. */
export async function listImports(gateway: Gateway, caller: PersonCaller) {
  const indexes = await readAs(gateway, caller, "anyone", ({ ledger }) => ledger?.imports ?? []);
  if (isRefusal(indexes)) return indexes;
  const imports = (await readEntriesAt(gateway.store.db, gateway.id, indexes)).map(
    ({ leaf, attachments }) => {
      const { index, time, command } = JSON.parse(leaf) as Entry<"ledger.import">;
      const name = attachments?.[command.file?.name ?? ""];
      return {
        entry: index,
        time,
        importedBy: command.importedBy ?? null,
        name: name === undefined ? null : attachedText(name),
        ...command.counts,
      };
    },
  );
  return imports.sort((one, other) => other.entry - one.entry);
}
