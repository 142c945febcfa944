import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { openPlanRig, planOf } from "../../features/plans/testing/plan-rig";
import { upgradeRealm } from "../../features/realm/upgrade";
import { expectVerified } from "../../testing/verified";
import { ALL_CURRENCIES, decimalsOf, parseMoney } from "./money";

test("version 1 keeps exactly the codes and decimals that it was released with", () => {
  const known = ALL_CURRENCIES.filter((code) => decimalsOf(code, 1) !== undefined);
  const table = known.map((code) => `${code} ${decimalsOf(code)}`).join();
  // Of the same text made from currency-codes 2.2.0, which 0.1.0 used.
  expect(createHash("sha256").update(table).digest("hex")).toBe(
    "fab74f3af7a35bdea3c5bb253fd55ece6dc710629f5684946068b1c6dace2908",
  );
});

test.each(["XAD", "XCG", "ZWG", "ANG", "BGN", "CUC"])("%s has two decimals", (currency) =>
  expect(parseMoney(`1.5 ${currency}`)).toEqual({ minor: 150n, currency }),
);

test("a plan that version 1 refused for a currency which it did not know still verifies", async () => {
  const rig = await openPlanRig({ rules: 1 });
  const play = async () => [
    await rig.run(planOf("", 'return money("1.00 XCG");')),
    await rig.run(planOf('inputs: { sum: "Money" }', "return input.sum;"), { inputs: { sum: "1.00 XAD" } }),
    await rig.run(planOf('emits: { "payments.send": { calls: 1, each: "1.00 XCG" } }', "return 1;")),
  ];
  const before = await play();
  expect(before.map(({ status }) => status)).toEqual(["refused", "refused", "refused"]);
  await upgradeRealm(rig.gateway);
  const [literal, input, bound] = await play();
  expect([literal.result.value, input.result.value]).toEqual(["1.00 XCG", "1.00 XAD"]);
  // It is an amount now, and the fault is that the grant has no limit in it.
  expect([before[2].diagnostics[0].fits, bound.diagnostics[0].fits]).toEqual([[], ["EUR"]]);
  await expectVerified(rig.gateway);
});
