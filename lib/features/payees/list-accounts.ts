import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { OVERSEERS } from "../grants/names";

export async function listAccounts(gateway: Gateway, caller: PersonCaller) {
  const accounts = await readAs(gateway, caller, OVERSEERS, (state) =>
    [...state.accounts.values()].map((account) => ({
      ...account,
      version: state.versions.get(`account ${account.id}`)!,
    })),
  );
  if (isRefusal(accounts)) return accounts;
  const { db } = gateway.store;
  const profiles = await db.profile.findMany({
    where: { realm: gateway.id, kind: "account", current: true },
  });
  const held = await db.sandboxAccount.findMany({ where: { realm: gateway.id } });
  const contents = new Map(profiles.map(({ id, content }) => [id, content]));
  const balances = new Map(
    held.map(({ id, currency, balanceMinor }) => [
      id,
      formatMoney({ currency, minor: BigInt(balanceMinor) }),
    ]),
  );
  return accounts.flatMap((account) => {
    const content = contents.get(account.id);
    return content
      ? [{ ...account, ...profileIn<"account">(content), sandboxBalance: balances.get(account.id) }]
      : [];
  });
}

export type AccountView = Exclude<Awaited<ReturnType<typeof listAccounts>>, Refusal>[number];
