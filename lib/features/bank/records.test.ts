import { expect, test } from "vitest";
import { readEntry } from "../../adapters/store/entries";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { read } from "../../formats/iso20022/testing/files";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { listPayees } from "../payees/list-payees";
import {
  ACME,
  brief,
  credit,
  debit,
  openBankRig,
  recordsOf,
  statusReport,
  STRANGER,
} from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };
const EXECUTED = ["executed", "within_authority"];
const income = (rig) =>
  rig.statement([credit("100.00 EUR", { counterparty: STRANGER, reference: "Order 1" })]);

async function paidTo(rig, { id }) {
  await rig.settled(id);
  const [{ name, creditor }] = (await read(rig.filesIn("outbox").find((xml) => xml.includes(id)))).records;
  return [name, creditor.iban];
}

describeDatabases("refunds", (dialect) => {
  test("go to the payer and never total more than the original, even in a race", async () => {
    const rig = await openBankRig({ dialect, calendar });
    await rig.deliver(income(rig));
    const [{ id: original, ...record }] = await recordsOf(rig, "received");
    expect(record).toMatchObject({ name: STRANGER.name, remaining: "100.00 EUR", reference: "Order 1" });
    const bots = [rig.bot, dialect === "sqlite" ? rig.bot : rig.bot.via(await rig.open())];
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, turn) =>
        bots[turn % 2].propose({
          operation: "payments.refund",
          params: { original, amount: "30.00 EUR", reference: `R${turn}` },
        }),
      ),
    );
    const refused = answers.filter(({ status }) => status === "denied");
    expect(refused.map(brief)).toEqual(Array(9).fill(["denied", "record_exceeded"]));
    expect(
      await paidTo(
        rig,
        answers.find(({ status }) => status !== "denied"),
      ),
    ).toEqual([STRANGER.name, STRANGER.account.iban]);
    expect(await recordsOf(rig, "received")).toMatchObject([{ remaining: "10.00 EUR" }]);
    await expectVerified(rig.gateway);
  });
});

test("a record that one person uploaded needs another person, and is checked again at release", async () => {
  const rig = await openBankRig();
  await rig.upload("cleo", income(rig));
  const [{ id: original }] = await recordsOf(rig, "received");
  const refund = (reference) => rig.act("refund", { original, amount: "60.00 EUR", reference });
  const [first, second] = [await refund("A"), await refund("B")];
  expect(brief(first)).toEqual(["held", "record_uploaded"]);
  expect((await rig.cast.vote("cleo", first.id)).code).toBe("segregation_of_duties");
  orThrow(await rig.cast.vote("dev", first.id));
  orThrow(await rig.cast.vote("dev", second.id));
  expect((await rig.settled(first.id)).status).toBe("executed");
  expect(await rig.settled(second.id)).toMatchObject({ status: "denied", codes: ["record_exceeded"] });
  await expectVerified(rig.gateway);
});

test("a record is of no use outside the grant, for the wrong purpose, or once edited in the database", async () => {
  const rig = await openBankRig();
  await rig.deliver(income(rig));
  const [{ id: original }] = await recordsOf(rig, "received");
  const params = { original, amount: "1.00 EUR", reference: "A" };
  const outsider = await rig.agent("outsider", rig.terms({ operation: "payments.refund", accounts: [] }));
  expect(await recordsOf(rig, "received", "outsider")).toEqual([]);
  expect(brief(await outsider.propose({ operation: "payments.refund", params }))).toEqual([
    "denied",
    "record_unknown",
  ]);
  expect(brief(await rig.act("repair", params))).toEqual(["denied", "record_not_failed"]);
  expect(brief(await rig.act("refund", { ...params, original: "nothing" }))).toEqual([
    "denied",
    "record_unknown",
  ]);
  await rig.gateway.store.write(({ db }) => db.bankLine.updateMany({ data: { text: JSON.stringify(ACME) } }));
  expect(brief(await rig.act("refund", params))).toEqual(["denied", "record_unknown"]);
});

test("a repair needs a definite failure, and a changed beneficiary is held", async () => {
  const rig = await openBankRig({ calendar });
  const { id: original } = await rig.bot.pay("80.00 EUR", { reference: "INV-1" });
  const repair = (more) => rig.act("repair", { original, amount: "80.00 EUR", reference: "INV-1", ...more });
  expect(brief(await repair())).toEqual(["denied", "record_not_failed"]);
  await rig.deliver(statusReport({ transactions: [[original, "RJCT", "AC04"]] }));
  expect(await recordsOf(rig, "failed")).toMatchObject([{ id: original, reason: "AC04", name: ACME.name }]);
  expect(brief(await repair({ amount: "80.01 EUR" }))).toEqual(["denied", "record_exceeded"]);
  expect((await repair({ iban: "DE00" })).message).toMatch(/22 characters/);

  const changed = await repair({ iban: STRANGER.account.iban.toLowerCase() });
  expect(brief(changed)).toEqual(["held", "beneficiary_changed", "new_account"]);
  expect(rig.gateway.peek().intents.get(changed.id).findings.risk.factors).toMatchObject({
    changed_details: 40,
    new_payee: 10,
  });
  orThrow(await rig.cast.vote("cleo", changed.id));
  expect((await rig.settled(changed.id)).status).toBe("held");
  orThrow(await rig.cast.vote("dev", changed.id));
  expect(await paidTo(rig, changed)).toEqual([ACME.name, STRANGER.account.iban]);
  expect(brief(await repair())).toEqual(["denied", "record_exceeded"]);
  expect(await recordsOf(rig, "failed")).toEqual([]);
  await expectVerified(rig.gateway);
});

test("a return is repaired up to what came back, and so is a repair that comes back", async () => {
  const rig = await openBankRig({ calendar });
  const bounce = ({ id }, amount, back) =>
    rig.deliver(
      rig.statement([
        debit(amount, { endToEndId: id }),
        credit(back, { endToEndId: id, returnReason: "AC06" }),
      ]),
    );
  const repair = ({ id }, amount) => rig.act("repair", { original: id, amount, reference: "INV-1" });
  const first = await rig.bot.pay("80.00 EUR");
  await bounce(first, "80.00 EUR", "75.00 EUR");
  expect(brief(await repair(first, "80.00 EUR"))).toEqual(["denied", "record_exceeded"]);
  const second = await repair(first, "75.00 EUR");
  expect(brief(second)).toEqual(EXECUTED);
  await bounce(second, "75.00 EUR", "75.00 EUR");
  expect(brief(await repair(second, "75.00 EUR"))).toEqual(EXECUTED);
  await expectVerified(rig.gateway);
});

test("a failed payment is not paid twice by repairing it, repairing its repair and sending it again", async () => {
  let isDown = true;
  const flaky = { deduplicates: true, execute: async () => ({ status: isDown ? "failed" : "executed" }) };
  const rig = await openBankRig({ connectors: { sandbox: flaky } });
  const repair = ({ id }) => rig.act("repair", { original: id, amount: "80.00 EUR", reference: "Again" });
  const send = () => rig.bot.pay("80.00 EUR", { reference: "INV-1" });
  const [first, second] = [await send(), await send()];
  const failedRepair = await repair(first);
  isDown = false;
  expect(brief(await repair(failedRepair))).toEqual(["denied", "record_not_failed"]);
  expect(brief(await repair(first))).toEqual(EXECUTED);
  expect(brief(await repair(second))).toEqual(["held", "duplicate"]);
  expect(brief(await send())).toEqual(["held", "duplicate"]);
});

test("a repair heeds the register, and a debit that turns up while it waits", async () => {
  const rig = await openBankRig({ calendar });
  const { id: original } = await rig.bot.pay("80.00 EUR");
  await rig.deliver(statusReport({ transactions: [[original, "RJCT", "AC04"]] }));
  const repair = () => rig.act("repair", { original, amount: "80.00 EUR", reference: "A" });
  await setPayees(rig.cast, [{ id: "acme", ...ACME, blocked: true }]);
  expect(brief(await repair())).toEqual(["denied", "payee_blocked"]);
  await setPayees(rig.cast, [{ id: "acme", ...ACME, account: sampleAccount(8) }]);
  const held = await repair();
  expect(brief(held)).toEqual(["held", "payee_changed_since"]);
  // An operator who logs other facts gets round neither that hold nor the one on duplicates.
  const { proposal, index } = rig.gateway.peek().intents.get(held.id);
  const { attachments } = await readEntry(rig.gateway.store.db, "main", index);
  const { record } = proposal.facts;
  for (const lie of [{ payee: undefined }, { key: { ...record.key, failed: 9 } }, { amount: "1.00 EUR" }]) {
    const facts = { ...proposal.facts, record: { ...record, ...lie } };
    const command = { ...proposal, id: "f".repeat(32), facts };
    const { outcome } = await rig.gateway.preview({ command, attachments });
    expect(outcome.grounds).toEqual([{ code: "record_not_failed" }]);
  }
  await rig.deliver(rig.statement([debit("80.00 EUR", { endToEndId: original })]));
  orThrow(await rig.cast.vote("cleo", held.id));
  expect(await rig.settled(held.id)).toMatchObject({ status: "denied", codes: ["record_not_failed"] });
});

test("a beneficiary on a screening list is denied, and a check that is down decides nothing", async () => {
  let checkPayee = async () => ({ nameCheck: "match", screening: "hit" });
  const rig = await openBankRig({
    connectors: { sandbox: { deduplicates: true, checkPayee: () => checkPayee() } },
  });
  await rig.deliver(income(rig));
  const [{ id: original }] = await recordsOf(rig, "received");
  const refund = () => rig.act("refund", { original, amount: "1.00 EUR", reference: "A" });
  expect(brief(await refund())).toEqual(["denied", "beneficiary_screened"]);
  checkPayee = () => Promise.reject(new Error("down"));
  expect(brief(await refund())).toEqual(["record_unavailable"]);
});

test("a payment that the bank refuses as a duplicate has not failed", async () => {
  const rig = await openBankRig({ calendar });
  const { id: original } = await rig.bot.pay("80.00 EUR");
  const { messageId } = await read(rig.filesIn("outbox")[0]);
  const ofFile = statusReport({ messageId, status: "RJCT" }).replace(
    "</GrpSts>",
    "$&<StsRsnInf><Rsn><Cd>NARR</Cd></Rsn></StsRsnInf><StsRsnInf><Rsn><Cd>DU01</Cd></Rsn></StsRsnInf>",
  );
  for (const report of [ofFile, statusReport({ messageId, transactions: [[original, "RJCT", "AM05"]] })]) {
    orThrow(await rig.deliver(report));
    const repair = await rig.act("repair", { original, amount: "80.00 EUR", reference: "A" });
    expect(brief(repair)).toEqual(["denied", "record_not_failed"]);
  }
  await rig.deliver(rig.statement([]));
  expect(await rig.outcomes()).toEqual(["disputed", "missing"]);
});

test("a credit that the bank takes back cannot be refunded, in whatever order the files arrive", async () => {
  const rig = await openBankRig();
  const order = (number) => ({ counterparty: STRANGER, reference: `Order ${number}` });
  const paid = (number, amount = "100.00 EUR") => credit(amount, order(number));
  const recalled = (number, amount = "100.00 EUR") =>
    debit(amount, order(number), { code: "PMNT/RCDT/RRTN" });
  await rig.deliver(rig.statement([paid(1), paid(12)]));
  const { id: original } = (await recordsOf(rig, "received")).at(-1);
  const keepingRoles = rig.statement([recalled(1)]).replace(/(<\/?)Cdtr/g, "$1Dbtr");
  await rig.deliver(keepingRoles);
  await rig.deliver(rig.statement([paid(3), recalled(3), recalled(4, "40.00 EUR")]));
  await rig.deliver(rig.statement([paid(4, "40.00 EUR"), paid(5, "40.00 EUR")]));
  expect((await recordsOf(rig, "received")).map(({ reference }) => reference)).toEqual([
    "Order 5",
    "Order 12",
  ]);
  const refund = await rig.act("refund", { original, amount: "1.00 EUR", reference: "A" });
  expect(brief(refund)).toEqual(["denied", "record_reversed"]);
  expect(await rig.outcomes({ open: true })).toEqual(Array(3).fill("reversed"));
  await expectVerified(rig.gateway);
});

test("a refund's beneficiary is screened again before an approval counts", async () => {
  let screening = "clear";
  const checkPayee = async ({ name }) =>
    screening && name === STRANGER.name
      ? { nameCheck: "match", screening }
      : Promise.reject(new Error("down"));
  const sandbox = { deduplicates: true, execute: async () => ({ status: "executed" }), checkPayee };
  const rig = await openBankRig({ connectors: { sandbox } });
  await rig.upload("cleo", income(rig));
  const [{ id: original }] = await recordsOf(rig, "received");
  const { id } = await rig.act("refund", { original, amount: "60.00 EUR", reference: "A" });
  screening = undefined;
  expect((await rig.cast.vote("dev", id)).code).toBe("checks_unavailable");
  screening = "hit";
  expect((await rig.cast.vote("dev", id)).code).toBe("checks_changed");
  expect(await rig.settled(id)).toMatchObject({ status: "denied", codes: ["beneficiary_screened"] });
  await expectVerified(rig.gateway);
});

test("a suspended agent can list neither payments nor payees", async () => {
  const rig = await openBankRig();
  await rig.deliver(income(rig));
  const seen = async () => [
    (await recordsOf(rig, "received")).length,
    (await listPayees(rig.gateway, { realm: rig.gateway.id, agent: "bot" }, { limit: 20 })).items.length,
  ];
  expect(await seen()).toEqual([1, 2]);
  orThrow(await rig.cast.change({ kind: "agent.suspend", id: "bot" }));
  expect(await seen()).toEqual([0, 0]);
});
