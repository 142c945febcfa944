import { attributesText } from "@/components/attributes/wording";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listAccounts } from "@/lib/features/payees";
import { profileIn, type Profile } from "@/lib/formats/entries/profile-schemas";
import type { AttributeValues } from "@/lib/kernel/attributes/declared";
import { describeAccount } from "@/lib/kernel/catalogue/bank-account";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";

const factsOf = ({
  name,
  account,
  currency,
  attributes,
}: Partial<Profile<"account">> & { currency: string; attributes?: AttributeValues | undefined }) => ({
  Name: name,
  Number: account && describeAccount(account),
  Currency: currency,
  Attributes: attributesText(attributes),
});

async function AccountChange({ change, attachments, gateway, caller }: ChangeProps<"account.set">) {
  const before = unwrapOrRedirect(await listAccounts(gateway, caller)).find(({ id }) => id === change.id);
  const content = attachments[change.details];
  return (
    <BeforeAfter
      title="Account"
      before={before && factsOf(before)}
      after={factsOf({
        attributes: before?.attributes,
        ...change,
        ...(content && profileIn<"account">(content)),
      })}
    />
  );
}

export const ACCOUNT_VIEWS = {
  "account.set": {
    shows: ["id", "details", "currency", "attributes"],
    title: async ({ id, details }, nameOf, editOf) => {
      const edit = await editOf({ kind: "account", id, digest: details });
      const deed = edit === "registers" ? "Register" : edit === "renumbers" ? "Change the number of" : "Edit";
      return `${deed} the account ${await nameOf("account", id)}`;
    },
    Body: AccountChange,
  },
} satisfies Partial<ChangeViews>;
