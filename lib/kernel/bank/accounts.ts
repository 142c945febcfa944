import { z } from "zod";
import { attributeValuesSchema, checkValues, valuesAfter } from "../attributes/declared";
import { amendedAfter, amendsSchema, stillStands } from "../catalogue/amended-details";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineChange } from "../change";
import type { Ending } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import { operationOf } from "../lookup";
import { currencySchema } from "../money/money";
import type { RealmState } from "../state";

/** The realm's own accounts that an action names, itself or through its bank record. */
export function accountsOf(
  state: RealmState,
  { action, facts }: Pick<Proposal, "action" | "facts">,
): string[] {
  const { order, params } = operationOf(state, action);
  return order
    .filter((name) => params[name]!.type === "account" && name in action.params)
    .map((name) => String(action.params[name]))
    .concat(facts?.record?.account ?? []);
}

/** An action names an account by its id, so what was approved would otherwise move to the new number unseen. */
function endWorkOn(state: RealmState, account: string): void {
  const ending: Ending = { status: "cancelled", ground: { code: "account_changed" } };
  for (const intent of state.intents.values())
    if (accountsOf(state, intent.proposal).includes(account)) intent.ending ??= ending;
  for (const plan of state.plans.values()) {
    const { submission, proof } = plan;
    const names = ([name, type]: [string, string]) =>
      type === "Account" && submission.inputs[name] === account;
    if (Object.entries(proof.inputs).some(names)) plan.ending ??= ending;
  }
}

export const setAccount = defineChange({
  schema: z.strictObject({
    kind: z.literal("account.set"),
    id: idSchema,
    details: digestSchema,
    amends: amendsSchema,
    currency: currencySchema,
    /** Left out, they stay as they are. */
    attributes: attributeValuesSchema.optional(),
  }),
  type: "account.set",
  targets: ({ id }) => [`account ${id}`],
  profiles: ({ id, details }) => [{ kind: "account", id, digest: details }],
  check: (state, change) => checkValues(state.attributes, "account", change),
  apply(state, { id, details, amends, currency, attributes }) {
    const before = state.accounts.get(id);
    const account = {
      id,
      details,
      amended: amendedAfter(before, details, amends),
      currency,
      attributes: valuesAfter(attributes, before?.attributes),
    };
    state.accounts.set(id, account);
    if (state.rules >= 2 && before && !stillStands(account, before.details)) endWorkOn(state, id);
  },
});
