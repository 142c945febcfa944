import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { listClaims } from "./claims";
import { brief, credit, debit, openBankRig, recordsOf, statusReport, STRANGER } from "./testing/bank-rig";

async function withUnknown(dialect) {
  const answer = { status: "unknown" };
  const sandbox = { deduplicates: false, execute: async () => ({ ...answer }) };
  const rig = await openBankRig({ dialect, connectors: { sandbox } });
  const { id } = await rig.bot.pay("80.00 EUR");
  await rig.settled(id);
  answer.status = "executed";
  return {
    ...rig,
    id,
    answer,
    repair: () => rig.act("repair", { original: id, amount: "80.00 EUR", reference: "A" }),
    claims: async () => orThrow(await listClaims(rig.gateway, rig.cast.caller("ada"), [id])),
    resolve: async (status) =>
      orThrow(await rig.cast.change({ kind: "outcome.resolve", intent: id, status, evidence: "Case 7" })),
  };
}

const FILES = {
  accepted: (rig) => statusReport({ transactions: [[rig.id, "ACSC"]] }),
  rejected: (rig) => statusReport({ transactions: [[rig.id, "RJCT", "AC04"]] }),
  matched: (rig) => rig.statement([debit("80.00 EUR", { endToEndId: rig.id })]),
  returned: (rig) => rig.statement([credit("80.00 EUR", { endToEndId: rig.id, returnReason: "AC04" })]),
};

test.each(Object.keys(FILES))(
  "an uploaded file that says %s is evidence, and settles nothing",
  async (says) => {
    const rig = await withUnknown();
    const xml = FILES[says](rig);
    expect((await rig.upload("cleo", xml)).warnings).toContainEqual(expect.stringContaining("not known: 1"));
    expect(await rig.settled(rig.id)).toMatchObject({ status: "unknown", settlement: null });
    expect(await rig.claims()).toMatchObject([{ outcome: says, uploadedBy: "Cleo Placeholder" }]);
    expect(await recordsOf(rig, "failed")).toEqual([]);
    expect(brief(await rig.repair())).toEqual(["denied", "record_not_failed"]);

    await rig.deliver(xml);
    const settlement = says === "matched" ? "booked" : says;
    expect(await rig.settled(rig.id)).toMatchObject({ status: "executed", settlement });
    expect(await rig.claims()).toEqual([]);
    await expectVerified(rig.gateway);
  },
);

describeDatabases("an uploaded statement that names an unknown outcome", (dialect) => {
  test("imports whole, and its debit counts once the outcome is resolved", async () => {
    const rig = await withUnknown(dialect);
    const known = await rig.bot.pay("5.00 EUR");
    const debited = (amount, { id }, bankReference) => debit(amount, { endToEndId: id }, { bankReference });
    await rig.upload("cleo", statusReport({ transactions: [[rig.id, "ACTC"]] }));
    await rig.upload("cleo", statusReport({ transactions: [[rig.id, "ACSC"]] }));
    await rig.upload(
      "cleo",
      rig.statement([debited("80.00 EUR", rig), debited("5.00 EUR", known), debit("1.00 EUR")]),
    );
    expect(await rig.outcomes()).toEqual(["accepted", "matched", "matched", "no_authority"]);
    expect((await rig.settled(known.id)).settlement).toBe("booked");

    await rig.resolve("executed");
    expect(await rig.settled(rig.id)).toMatchObject({ status: "executed", settlement: "booked" });
    expect((await rig.deliver(rig.statement([debited("80.00 EUR", rig, "B2")]))).counts).toEqual({
      debited_twice: 1,
    });
    await expectVerified(rig.gateway);
  });
});

test.each([
  ["rejected", "executed", ["held", "record_uploaded"]],
  ["rejected", "failed", ["executed", "within_authority"]],
  ["accepted", "failed", ["held", "record_doubtful", "paid_after_failure"]],
  ["matched", "failed", ["denied", "record_not_failed"]],
])("after a file says %s and two admins say %s, a repair is %j", async (says, status, expected) => {
  const rig = await withUnknown();
  await rig.upload("cleo", FILES[says](rig));
  await rig.resolve(status);
  expect(brief(await rig.repair())).toEqual(expected);
  await expectVerified(rig.gateway);
});

test.each(["accepted", "matched"])(
  "a failed payment that the bank then calls %s is not paid again unattended",
  async (says) => {
    const rig = await withUnknown();
    await rig.resolve("failed");
    await rig.deliver(FILES[says](rig));
    expect(brief(await rig.repair())).toEqual(["denied", "record_not_failed"]);
    expect(brief(await rig.bot.pay("80.00 EUR", { reference: "REF-1" }))).toEqual([
      "held",
      "paid_after_failure",
    ]);
    expect((await rig.bot.pay("80.00 EUR")).status).toBe("executed");
    await expectVerified(rig.gateway);
  },
);

test("an uploaded twin does not take the recall of a credit that the bank delivered", async () => {
  const rig = await openBankRig();
  const order = { counterparty: STRANGER, reference: "Order 1" };
  await rig.deliver(rig.statement([credit("90.00 EUR", order, { bankReference: "B1" })]));
  const [{ id: original }] = await recordsOf(rig, "received");
  await rig.upload("cleo", rig.statement([credit("90.00 EUR", order, { bankReference: "B2" })]));
  await rig.deliver(rig.statement([debit("90.00 EUR", order, { code: "PMNT/RCDT/RRTN" })]));
  const refund = await rig.act("refund", { original, amount: "90.00 EUR", reference: "A" });
  expect(brief(refund)).toEqual(["denied", "record_reversed"]);
});

test("an uploaded debit still raises a doubt after an uploaded return", async () => {
  const rig = await withUnknown();
  await rig.upload("cleo", FILES.returned(rig));
  await rig.upload("dev", FILES.matched(rig));
  await rig.resolve("failed");
  expect(brief(await rig.repair())).toEqual(["held", "record_doubtful", "paid_after_failure"]);
  await expectVerified(rig.gateway);
});

test("a failed repair that the bank has paid after all holds further payments of its invoice", async () => {
  const rig = await withUnknown();
  await rig.deliver(FILES.returned(rig));
  rig.answer.status = "failed";
  const { id } = await rig.repair();
  expect((await rig.settled(id)).status).toBe("failed");
  await rig.deliver(FILES.accepted({ id }));
  expect(brief(await rig.bot.pay("5.00 EUR", { reference: "REF-001" }))).toContain("paid_after_failure");
  await expectVerified(rig.gateway);
});
