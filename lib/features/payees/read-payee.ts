import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import type { PayeeTerms } from "../../kernel/payees/payee-terms";
import { isRefusal, refuse } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { readRegister } from "./keepers";

const VERSIONS_SHOWN = 50;

/** Undefined once they have been erased. */
export async function payeeDetails(gateway: Gateway, digest: string) {
  const content = await gateway.profile(digest);
  return content === undefined ? undefined : profileIn<"payee">(content);
}

/**
 * For each of `entries` that would share its account with other payees, their ids.
 */
export function sharedAccounts(state: RealmState, entries: PayeeTerms[]): Map<string, string[]> {
  const changing = new Set(entries.map(({ id }) => id));
  const holders = new Map(entries.map(({ account }) => [account, [] as string[]]));
  for (const { id, account } of entries) holders.get(account)!.push(id);
  for (const { id, account } of state.payees.values())
    if (holders.has(account) && !changing.has(id)) holders.get(account)!.push(id);
  return new Map(
    entries.flatMap(({ id, account }) => {
      const others = holders
        .get(account)!
        .slice(0, 4)
        .filter((other) => other !== id);
      return others.length > 0 ? [[id, others]] : [];
    }),
  );
}

export async function readPayee(gateway: Gateway, caller: PersonCaller, id: string) {
  const found = await readRegister(gateway, caller, (state, mayEdit) => {
    const payee = state.payees.get(id);
    if (!payee) return refuse("absent", "not_found", "There is no such payee");
    return {
      payee,
      version: state.versions.get(`payee ${id}`)!,
      mayEdit,
      sharesWith: sharedAccounts(state, [payee]).get(id) ?? [],
    };
  });
  if (isRefusal(found)) return found;
  const rows = await gateway.store.db.payeeVersion.findMany({
    where: { realm: gateway.id, payee: id },
    orderBy: { entry: "desc" },
    take: VERSIONS_SHOWN + 1,
  });
  const versions = await Promise.all(
    rows.slice(0, VERSIONS_SHOWN).map(async (row, place) => ({
      entry: Number(row.entry),
      time: Number(row.time),
      details: await payeeDetails(gateway, row.details),
      newAccount: row.account !== (rows[place + 1] ?? row).account,
      verification: row.verification as PayeeTerms["verification"],
      blocked: row.blocked,
      signers: row.signers.split(","),
    })),
  );
  return { ...found, details: await payeeDetails(gateway, found.payee.details), versions };
}
