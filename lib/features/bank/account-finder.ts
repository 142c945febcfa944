import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import type { WrittenAccount } from "../../formats/iso20022/fields";
import { namesAccount } from "../../formats/iso20022/written-account";

/** The account that a file names. Where several have that number, the first of `currencies` that fits one decides. */
export type AccountFinder = (
  written: WrittenAccount,
  ...currencies: (string | undefined)[]
) => string | undefined;

export async function accountFinder(gateway: Gateway): Promise<AccountFinder> {
  const accounts = await Promise.all(
    (await gateway.read((state) => [...state.accounts.values()])).map(async ({ id, details, currency }) => {
      const { account } = profileIn<"account">((await gateway.profile(details))!);
      return { id, currency, account };
    }),
  );
  const found = new WeakMap<WrittenAccount, typeof accounts>();
  return (written, ...currencies) => {
    const named = found.get(written) ?? accounts.filter(({ account }) => namesAccount(written, account));
    found.set(written, named);
    if (named.length === 1) return named[0]!.id;
    return currencies
      .map((wanted) => named.filter(({ currency }) => currency === wanted))
      .find((fitting) => fitting.length === 1)?.[0]!.id;
  };
}
