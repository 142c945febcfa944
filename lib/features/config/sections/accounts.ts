import { attributeValuesSchema, valuesAfter } from "../../../kernel/attributes/declared";
import { idSchema } from "../../../kernel/catalogue/names";
import { amountSchema, currencySchema, money } from "../../../kernel/money/money";
import { holderOf, holderSchema, writeHolder } from "../holder";
import { byId, defineSection, isSame, named, noteKept, unlisted } from "../section";
import { clearing } from "./attributes";

const accountSchema = holderSchema.extend({
  currency: currencySchema.optional(),
  attributes: attributeValuesSchema.optional(),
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
      const account = {
        id,
        details: realm.attach("account", holder, held?.details),
        currency,
        attributes: valuesAfter(given.attributes),
      };
      const before = held && {
        id,
        details: held.details,
        currency: held.currency,
        attributes: held.attributes,
      };
      if (!isSame(before, account))
        realm.add(
          { kind: "account.set", ...account, attributes: clearing(account.attributes, held?.attributes) },
          [id],
        );
    }
  },
  write: (realm) =>
    byId(realm.state.accounts.values(), ({ details, currency, attributes }) => ({
      ...writeHolder(realm.profile("account", details)!),
      currency,
      attributes,
    })),
});
