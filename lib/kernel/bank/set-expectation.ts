import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { money } from "../money/money";
import { refuse } from "../refusal";
import { expectationSchema } from "./expectation";

const MAX_EXPECTATIONS = 200;

const invalid = (field: string, message: string) =>
  refuse("invalid", "invalid_change", message, `expectation.${field}`);

export const setExpectation = defineChange({
  schema: z.strictObject({ kind: z.literal("expectation.set"), expectation: expectationSchema }),
  type: "expectation.set",
  targets: ({ expectation }) => [`expectation ${expectation.id}`],
  check({ accounts, payees, expectations }, { expectation }) {
    const { id, account, code, payee } = expectation;
    const currency = accounts.get(account)?.currency;
    if (!currency) return missing(`account ${account}`, "expectation.account");
    if (payee && !payees.has(payee)) return missing(`payee ${payee}`, "expectation.payee");
    if (!code && !payee) return invalid("code", "Give a transaction code, a payee or both");
    for (const field of ["each", "monthly"] as const) {
      if (money(expectation[field]).currency !== currency)
        return invalid(field, `The account is in ${currency}`);
    }
    const isFull = !expectations.has(id) && expectations.size >= MAX_EXPECTATIONS;
    return isFull ? invalid("id", `A realm has at most ${MAX_EXPECTATIONS} expected debits`) : undefined;
  },
  apply: (state, { expectation }) => void state.expectations.set(expectation.id, expectation),
});

export const removeExpectation = defineChange({
  schema: z.strictObject({ kind: z.literal("expectation.remove"), id: idSchema }),
  type: "expectation.removed",
  alone: true,
  targets: ({ id }) => [`expectation ${id}`],
  check: (state, { id }) => (state.expectations.has(id) ? undefined : missing(`expected debit ${id}`)),
  apply: (state, { id }) => void state.expectations.delete(id),
});
