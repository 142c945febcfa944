import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { brief, credit, debit, openBankRig, statusReport } from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };
const NOT_FAILED = ["denied", "record_not_failed"];
const DOUBTFUL = ["held", "record_doubtful"];
const REPAIRED = ["executed", "within_authority"];

async function withPayment() {
  const rig = await openBankRig({ calendar });
  const { id } = await rig.bot.pay("80.00 EUR");
  await rig.settled(id);
  return {
    ...rig,
    id,
    /** As in `"RJCT NARR"`. Several go in one file. */
    report: async (...said) =>
      orThrow(await rig.deliver(statusReport({ transactions: said.map((one) => [id, ...one.split(" ")]) }))),
    repair: () => rig.act("repair", { original: id, amount: "80.00 EUR", reference: "A" }),
  };
}

test.each([
  [["ACSC", "RJCT NARR"], "accepted", ["disputed"], NOT_FAILED],
  [["RJCT NARR", "ACSC"], "accepted", ["rejected", "disputed"], NOT_FAILED],
  [["ACTC", "RJCT", "RJCT MS03"], "accepted", ["disputed"], NOT_FAILED],
  [["RJCT TM01", "ACCP", "RJCT AC04"], "accepted", ["rejected", "disputed"], NOT_FAILED],
  [["ACTC", "ACSC", "RJCT AM04"], "accepted", ["disputed"], NOT_FAILED],
  [["RJCT AM04", "ACSC"], "accepted", ["rejected", "disputed"], NOT_FAILED],
  [["RJCT AM05"], "submitted", ["disputed"], NOT_FAILED],
  [["RJCT NARR"], "rejected", ["rejected"], DOUBTFUL],
  [["RJCT"], "rejected", ["rejected"], DOUBTFUL],
  [["ACTC", "RJCT AC04"], "rejected", ["rejected"], REPAIRED],
  [["RJCT AC04", "ACTC"], "rejected", ["rejected"], REPAIRED],
])("after the reports %j a payment is %s", async (reports, settlement, exceptions, repair) => {
  const rig = await withPayment();
  for (const said of reports) await rig.report(said);
  expect((await rig.settled(rig.id)).settlement).toBe(settlement);
  expect(await rig.outcomes({ open: true })).toEqual(exceptions);
  expect(brief(await rig.repair())).toEqual(repair);
  await expectVerified(rig.gateway);
});

test("both answers count when they come in one file, and the exception's owner can close it", async () => {
  const rig = await withPayment();
  expect((await rig.report("ACSC", "RJCT NARR")).counts).toEqual({ disputed: 1 });
  orThrow(await rig.handle("ada", await rig.lines(), { reason: "no_action_needed", note: "Sent twice" }));
  await rig.deliver(rig.statement([debit("80.00 EUR", { endToEndId: rig.id })]));
  expect(await rig.outcomes()).toEqual(["disputed", "matched"]);
});

test("an acceptance that arrives while a repair waits ends the repair", async () => {
  const rig = await withPayment();
  await rig.report("RJCT NARR");
  const { id } = await rig.repair();
  await rig.report("ACSC");
  await rig.cast.vote("cleo", id);
  expect(await rig.settled(id)).toMatchObject({ status: "denied", codes: ["record_not_failed"] });
});

test("a return of a duplicate is not repaired unattended", async () => {
  const rig = await withPayment();
  const cited = { endToEndId: rig.id };
  await rig.deliver(
    rig.statement([debit("80.00 EUR", cited), credit("80.00 EUR", { ...cited, returnReason: "AM05" })]),
  );
  expect(brief(await rig.repair())).toEqual(DOUBTFUL);
  await expectVerified(rig.gateway);
});
