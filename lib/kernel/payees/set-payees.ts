import { z } from "zod";
import { checkValues, valuesAfter } from "../attributes/declared";
import { amendedAfter, amendsSchema } from "../catalogue/amended-details";
import { defineChange } from "../change";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import { payeeTermsSchema, type PayeeTerms } from "./payee-terms";

function moveAccount({ payeesByAccount }: RealmState, { id, account }: PayeeTerms, former?: string): void {
  const left = payeesByAccount.get(former ?? "");
  left?.splice(left.indexOf(id), 1);
  if (left?.length === 0) payeesByAccount.delete(former!);
  if (!payeesByAccount.get(account)?.push(id)) payeesByAccount.set(account, [id]);
}

export const setPayees = defineChange({
  schema: z.strictObject({
    kind: z.literal("payees.set"),
    payees: z
      .array(payeeTermsSchema.extend({ amends: amendsSchema }))
      .min(1)
      .max(10_000),
  }),
  type: "payees.set",
  alsoSigns: ({ settings: { payeeGroup } }, person) =>
    payeeGroup !== undefined && person.groups.includes(payeeGroup),
  targets: ({ payees }) => payees.map(({ id }) => `payee ${id}`),
  profiles: ({ payees }) => payees.map(({ id, details }) => ({ kind: "payee", id, digest: details })),
  check(state, { payees }) {
    for (const [position, payee] of payees.entries()) {
      const unfit = checkValues(state.attributes, "payee", payee);
      if (unfit) return { ...unfit, field: `payees.${position}.${unfit.field}` };
    }
    const distinct = new Set(payees.map(({ id }) => id)).size === payees.length;
    return distinct ? undefined : refuse("invalid", "invalid_change", "A payee is listed twice", "payees");
  },
  apply(state, { payees }, { time, signers }) {
    for (const { amends, ...terms } of payees) {
      const before = state.payees.get(terms.id);
      const same = before?.account === terms.account;
      if (!same) moveAccount(state, terms, before?.account);
      state.payees.set(terms.id, {
        accountSince: same ? before.accountSince : time,
        accountChanged: same ? before.accountChanged : before !== undefined,
        // Whoever set the account number stays barred from voting, however often others edit the rest.
        changedBy: same ? [...new Set([...before.changedBy, ...signers])] : signers,
        ...terms,
        amended: same && state.rules >= 2 ? amendedAfter(before, terms.details, amends) : undefined,
        attributes: valuesAfter(terms.attributes, before?.attributes),
      });
    }
  },
});
