import { expect, test } from "vitest";
import { bareRealm } from "../testing/bare-realm";
import { tallyMove } from "../intents/tallies";
import { medianMinorOf, payeeTallyAt, withExecuted } from "./payee-tally";

test.each([1, 2])("play money paid under version %i is no history for real money", (rules) => {
  const { state, context, payment, run, change } = bareRealm(rules);
  const paid = (amount) =>
    tallyMove(context.history, state, payment({ amount }), { from: "executing", to: "executed", time: 0 });
  paid("90.00 EUR");
  state.rules = 2;
  expect(run(payment()).findings.payments).toBe(1);

  change({ kind: "connector.set", connector: { type: "http", id: "sandbox" } });
  expect(run(payment()).findings).toMatchObject({
    payments: 0,
    median: undefined,
    risk: { factors: { new_payee: 10 } },
  });
  paid("5.00 EUR");
  expect(run(payment()).findings).toMatchObject({ payments: 1, median: "500" });
});

test.each([
  [[], 0n],
  [[900, 10], 10n],
  [[100, 9, 20], 20n],
  [[...Array(20).fill(1), ...Array(8).fill(50)], 50n],
])("the median of %j is %i", (amounts, median) => {
  const tally = amounts.reduce(
    (sum, minor) => withExecuted(sum, BigInt(minor), 2),
    payeeTallyAt(new Map(), "none"),
  );
  expect(medianMinorOf(tally)).toBe(median);
});
