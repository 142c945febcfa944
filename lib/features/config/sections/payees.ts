import type { z } from "zod";
import { sealPayee } from "../../../formats/entries/profiles";
import { valuesAfter } from "../../../kernel/attributes/declared";
import { payeeDetailsSchema } from "../../../kernel/catalogue/bank-account";
import { idSchema } from "../../../kernel/catalogue/names";
import type { Tagger } from "../../../kernel/crypto/tag";
import { payeeTermsSchema, type PayeeTerms } from "../../../kernel/payees/payee-terms";
import { MAX_PAYEES_A_CHANGE, termsOf } from "../../payees/terms-of";
import { holderOf, holderSchema, writeHolder } from "../holder";
import { byId, defineSection, isSame, named, unlisted, type Comparison } from "../section";
import { clearing } from "./attributes";

const { groups, verification, blocked, attributes } = payeeTermsSchema.shape;
const payeeSchema = holderSchema.extend({
  address: payeeDetailsSchema.shape.address,
  email: payeeDetailsSchema.shape.email,
  groups: groups.default([]),
  verification: verification.optional(),
  blocked: blocked.default(false),
  attributes,
});

function termsFor(
  realm: Comparison,
  tag: Tagger,
  id: string,
  given: z.infer<typeof payeeSchema>,
): PayeeTerms {
  const { name, iban, account, address, email, verification, ...rest } = given;
  const standing = { ...rest, attributes: valuesAfter(given.attributes) };
  const held = realm.state.payees.get(id);
  // Only so can a file name a payee whose details have been erased.
  if (held && !(name || iban || account || address || email))
    return { ...termsOf(held), ...standing, verification: verification ?? held.verification };
  const details = { ...holderOf(realm, id, given, realm.profile("payee", held?.details)), address, email };
  const sealed = sealPayee(tag, details);
  return {
    id,
    details: realm.attach("payee", details, held?.details),
    ...sealed,
    ...standing,
    verification: verification ?? (held?.account === sealed.account ? held.verification : "unverified"),
  };
}

/** A payee that is not in the file is blocked. */
export const payees = defineSection({
  schema: named(idSchema, payeeSchema),
  async compare(wanted, realm) {
    const { tag } = await realm.gateway.sealer();
    const held = realm.state.payees;
    const changed = [
      ...Object.entries(wanted).map(([id, given]) => termsFor(realm, tag, id, given)),
      ...unlisted(held.keys(), wanted).map((id) => ({ ...termsOf(held.get(id)!), blocked: true })),
    ]
      .filter((terms) => !held.has(terms.id) || !isSame(termsOf(held.get(terms.id)!), terms))
      .map((terms) => ({ ...terms, attributes: clearing(terms.attributes, held.get(terms.id)?.attributes) }));
    // The console keeps /payees/import for itself.
    if (Object.hasOwn(wanted, "import") && !held.has("import"))
      throw realm.fault(["import"], "This id is reserved");
    if (changed.length > MAX_PAYEES_A_CHANGE)
      throw realm.fault([], "At most 10,000 payees change at once. Add them in steps");
    if (changed.length > 0)
      realm.add({ kind: "payees.set", payees: changed }, ([, position, ...within]) =>
        changed[Number(position)] ? [changed[Number(position)]!.id, ...within] : [],
      );
  },
  write: (realm) =>
    byId(realm.state.payees.values(), (payee) => {
      const details = realm.profile("payee", payee.details);
      return {
        ...(details && { ...writeHolder(details), address: details.address, email: details.email }),
        ...termsOf(payee),
        details: undefined,
        country: undefined,
        account: details && writeHolder(details).account,
        blocked: payee.blocked || undefined,
      };
    }),
});
