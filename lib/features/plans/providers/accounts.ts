import { profileIn } from "../../../formats/entries/profile-schemas";
import { formatMoney } from "../../../kernel/money/money";
import { seesAccount, type Provider } from "./provider";

/** Only the sandbox bank tells a balance. */
export const listAccounts: Provider<{ limit: number }> = async ({ limit }, reading) => {
  const { gateway } = reading;
  const accounts = [...gateway.peek().accounts.values()]
    .filter(({ id }) => seesAccount(reading, id))
    .slice(0, limit);
  const rows = await gateway.store.db.sandboxAccount.findMany({
    where: { realm: gateway.id, id: { in: accounts.map(({ id }) => id) } },
  });
  const balances = new Map(
    rows.map(({ id, currency, balanceMinor }) => [
      id,
      formatMoney({ currency, minor: BigInt(balanceMinor) }),
    ]),
  );
  return Promise.all(
    accounts.map(async ({ id, details, currency }) => {
      const profile = await gateway.profile(details);
      return {
        account: id,
        name: profile ? profileIn(profile).name : "",
        currency,
        balance: balances.get(id) ?? null,
      };
    }),
  );
};
