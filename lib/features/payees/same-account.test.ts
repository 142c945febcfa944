import { expect, test } from "vitest";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { setPayees } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { resumeAwaiting } from "../bank/awaited-payees";
import { ACME, brief, openBankRig } from "../bank/testing/bank-rig";

const PAID = ["executed", "within_authority"];
const HELD = ["held", "duplicate"];

test("an invoice is a duplicate under a second entry for the same account", async () => {
  const { bot, cast, gateway } = await openBankRig();
  const pay = async (payee, reference) => brief(await bot.pay("10.00 EUR", { payee, reference }));
  expect(await pay("acme", "INV-0042")).toEqual(PAID);
  expect(await pay("acme", "Rent January")).toEqual(PAID);
  await setPayees(cast, [{ id: "again", ...ACME }]);
  expect(await pay("again", "Invoice INV-42")).toEqual(HELD);
  expect(await pay("again", "rent, january")).toEqual(HELD);
  expect(await pay("again", "INV-0043")).toEqual(PAID);
  expect(await pay("acme", "INV-0043")).toEqual(HELD);

  const lines = ["acme", "again"].map((payee) => payment("main", payee, "10.00 EUR", "INV-0050"));
  const batch = orThrow(await proposeBatchAs(gateway, bot, lines));
  expect(batch.lines.map((line) => brief(line).includes("duplicate"))).toEqual([false, true]);
  await expectVerified(gateway);
});

test("so it is for a payment that waited for that entry", async () => {
  const rig = await openBankRig();
  const { bot, cast, gateway } = rig;
  await bot.pay("10.00 EUR", { reference: "INV-0042" });
  const params = { id: "again", name: ACME.name, iban: ACME.account.iban };
  await bot.propose({ operation: "payees.propose", params });
  const { id } = await bot.pay("10.00 EUR", { payee: "again", reference: "INV-42" });
  await setPayees(cast, [{ id: "again", ...ACME }]);
  await resumeAwaiting(gateway);
  expect(await rig.settled(id)).toMatchObject({ status: "held", codes: ["duplicate"] });
  await expectVerified(gateway);
});

test("so it is for a repair, once the invoice has been sent again under the other entry", async () => {
  let status = "failed";
  const sandbox = { deduplicates: true, execute: async () => ({ status }) };
  const { bot, cast, gateway } = await openBankRig({ connectors: { sandbox } });
  await setPayees(cast, [{ id: "again", ...ACME }]);
  const resent = await bot.pay("10.00 EUR", { reference: "INV-0042" });
  const other = await bot.pay("10.00 EUR", { reference: "INV-0043" });
  status = "executed";
  expect(brief(await bot.pay("10.00 EUR", { payee: "again", reference: "INV-42" }))).toEqual(PAID);
  const repair = ({ id: original }) =>
    bot.propose({
      operation: "payments.repair",
      params: { original, amount: "10.00 EUR", reference: "Again" },
    });
  expect([brief(await repair(resent)), brief(await repair(other))]).toEqual([HELD, PAID]);
  await expectVerified(gateway);
});

test("the clients of a factor may use the same invoice number", async () => {
  const { bot, cast } = await openBankRig();
  const clients = ["a", "b", "c", "d", "e"].map((id) => ({ id, ...ACME }));
  await setPayees(cast, clients);
  for (const payee of ["a", "b"])
    expect(brief(await bot.pay("10.00 EUR", { payee, reference: "1001" }))).toEqual(PAID);
});
