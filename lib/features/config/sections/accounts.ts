import { idSchema } from "../../../kernel/catalogue/names";
import { amountSchema, currencySchema, money } from "../../../kernel/money/money";
import { holderOf, holderSchema, writeHolder } from "../holder";
import { byId, defineSection, isSame, named, noteKept, unlisted } from "../section";

const accountSchema = holderSchema.extend({
  currency: currencySchema.optional(),
  /** What `procura dev` opens the account with, at the sandbox bank. */
  balance: amountSchema.optional(),
});

export const accounts = defineSection({
  schema: named(idSchema, accountSchema),
  compare(wanted, realm) {
    noteKept(realm, "accounts", unlisted(realm.state.accounts.keys(), wanted));
    for (const [id, given] of Object.entries(wanted)) {
      const held = realm.state.accounts.get(id);
      const holder = holderOf(realm, id, given, realm.profile("account", held?.details));
      const currency =
        given.currency ?? held?.currency ?? (given.balance ? money(given.balance).currency : "EUR");
      const account = { id, details: realm.attach("account", holder, held?.details), currency };
      const before = held && { id, details: held.details, currency: held.currency };
      if (!isSame(before, account)) realm.add({ kind: "account.set", ...account }, [id]);
    }
  },
  write: (realm) =>
    byId(realm.state.accounts.values(), ({ details, currency }) => ({
      ...writeHolder(realm.profile("account", details)!),
      currency,
    })),
});
