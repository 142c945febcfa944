import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { quoted } from "../../formats/file-problems";
import { LEDGER_CHANGED } from "../../kernel/records/import-ledger";
import { isRefusal, refuse } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { upgradeRealm } from "../realm/upgrade";
import { logBills, type BillList, type BillRow } from "./log-bills";

export type { BillRow };

const ATTEMPTS = 3;
export const IMPORTERS = ["admin", "approver"] as const;

function checkNames({ payees, accounts }: RealmState, bills: BillRow[]) {
  const stray = bills.find(({ payee, account }) => !payees.has(payee) || !accounts.has(account));
  if (!stray) return undefined;
  const missing = payees.has(stray.payee)
    ? `account ${quoted(stray.account)}`
    : `payee ${quoted(stray.payee)}`;
  return refuse("invalid", "invalid_row", `The bill ${quoted(stray.number)}: there is no ${missing}`);
}

/** Makes a list the whole ledger. A `caller` cannot then approve payments of the bills that it added or changed. */
export async function importBills(gateway: Gateway, list: BillList & { caller?: PersonCaller | undefined }) {
  const { caller, bills } = list;
  const refused =
    (caller && (await checkRole(gateway, caller, IMPORTERS))) ??
    (await gateway.read((state) => checkNames(state, bills)));
  if (refused) return refused;
  // The command line may be the first to open a folder from an earlier release.
  await upgradeRealm(gateway);
  for (let attempt = 1; ; attempt++) {
    const after = await gateway.read(({ ledger }) => ledger?.imports.at(-1));
    const result = await logBills(gateway, list, { after, importedBy: caller?.person });
    if (!isRefusal(result) || result.code !== LEDGER_CHANGED || attempt === ATTEMPTS) return result;
  }
}
