import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listAccounts } from "@/lib/features/payees";
import { profileIn, type Profile } from "@/lib/formats/entries/profile-schemas";
import { describeAccount } from "@/lib/kernel/catalogue/bank-account";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";

const factsOf = ({ name, account, currency }: Partial<Profile<"account">> & { currency: string }) => ({
  Name: name,
  Number: account && describeAccount(account),
  Currency: currency,
});

async function AccountChange({ change, attachments, gateway, caller }: ChangeProps<"account.set">) {
  const before = unwrapOrRedirect(await listAccounts(gateway, caller)).find(({ id }) => id === change.id);
  const content = attachments[change.details];
  return (
    <BeforeAfter
      title="Account"
      before={before && factsOf(before)}
      after={factsOf({ ...change, ...(content && profileIn<"account">(content)) })}
    />
  );
}

export const ACCOUNT_VIEWS = {
  "account.set": {
    shows: ["id", "details", "currency"],
    title: async ({ id }, nameOf) => `Register the account ${await nameOf("account", id)}`,
    Body: AccountChange,
  },
} satisfies Partial<ChangeViews>;
