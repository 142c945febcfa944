import { expect, test } from "vitest";
import { addAccount, sampleAccount } from "../../demo/set-up";
import { booking } from "../../formats/iso20022/testing/files";
import { LINES_THAT_FIT } from "../../kernel/bank/bank-file";
import { addDays } from "../../kernel/calendar/day";
import { draft } from "../../kernel/realm-log";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { importBankFile } from "./import-file";
import { ACME, credit, debit, openBankRig, STRANGER } from "./testing/bank-rig";

const FEE = { code: "ACMT/MDOP/CHRG" };
const fees = {
  id: "fees",
  label: "Fees",
  account: "main",
  code: "ACMT/MDOP",
  each: "20.00 EUR",
  monthly: "30.00 EUR",
};
const size = ({ gateway }) => gateway.peek().size;

describeDatabases("a statement", (dialect) => {
  test("shows each debit with its authority, or as having none", async () => {
    const rig = await openBankRig({ dialect });
    const { bot, cast } = rig;
    orThrow(await cast.change({ kind: "expectation.set", expectation: fees }));
    const [plain, approved, short, astray, uncited, back, absent] = await Promise.all(
      [10, 500, 30, 40, 50, 60, 70].map((euros) => bot.pay(`${euros}.00 EUR`, { reference: `INV-${euros}` })),
    );
    orThrow(await cast.vote("cleo", approved.id));
    await rig.settled(approved.id);
    const cite = ({ id }, counterparty = ACME) => ({ endToEndId: id, counterparty });

    const xml = rig.statement([
      debit("10.00 EUR", cite(plain)),
      debit("500.00 EUR", { endToEndId: approved.id.toUpperCase() }),
      debit("33.00 EUR", cite(short)),
      debit("40.00 EUR", cite(astray, STRANGER)),
      debit("50.00 EUR", { counterparty: ACME, reference: "SEPA inv 50" }),
      debit("70.00 EUR", { counterparty: ACME, reference: "Another invoice" }),
      debit("10.00 EUR", cite(plain)),
      debit("60.00 EUR", cite(back)),
      credit("60.00 EUR", { ...cite(back), returnReason: "AC04" }),
      credit("10.00 EUR", cite(plain, STRANGER)),
      ...[25, 20, 20].map((euros) => debit(`${euros}.00 EUR`, undefined, FEE)),
    ]);
    expect(await rig.upload("ada", xml)).toMatchObject({
      isNew: true,
      counts: { matched: 4, no_authority: 3 },
    });
    const lines = await rig.lines();
    expect(lines.map(({ outcome, authority }) => [outcome, authority?.intent])).toEqual([
      ["matched", plain.id],
      ["matched", approved.id],
      ["amount_differs", short.id],
      ["account_differs", astray.id],
      ["matched", uncited.id],
      ["no_authority", undefined],
      ["debited_twice", plain.id],
      ["matched", back.id],
      ["returned", back.id],
      ["credit", undefined],
      ["no_authority", undefined],
      ["expected", undefined],
      ["no_authority", undefined],
      ["missing", absent.id],
    ]);
    expect(lines[1].authority).toMatchObject({
      approvals: [{ person: "cleo" }],
      chain: [{ issuers: ["ada", "ben"] }],
    });
    expect(lines[2]).toMatchObject({ authorized: "30.00 EUR", open: true, owner: "ada" });
    expect((await rig.settled(back.id)).settlement).toBe("returned");
    expect(await rig.outcomes({ q: "another-INVOICE" })).toEqual(["no_authority"]);

    const before = size(rig);
    expect(await rig.upload("ben", xml)).toMatchObject({ isNew: false });
    expect(size(rig)).toBe(before);
    expect(await rig.deliver(xml.replaceAll("\n", "\r\n"))).toMatchObject({ counts: {}, known: 13 });

    await rig.deliver(rig.statement([debit("70.00 EUR", cite(absent))]));
    expect(await rig.lines({ outcome: "missing" })).toMatchObject([{ open: false }]);
    await expectVerified(rig.gateway);
  });

  test("imported by two replicas at once counts each line once", async () => {
    const rig = await openBankRig({ dialect });
    const bytes = Buffer.from(rig.statement(Array(70).fill(debit("1.00 EUR"))));
    const file = { name: "twice.xml", size: bytes.length, open: () => [bytes] };
    const other = dialect === "sqlite" ? rig.gateway : await rig.open();
    const results = await Promise.all([importBankFile(rig.gateway, file), importBankFile(other, file)]);
    expect(results.map(({ isNew }) => isNew).sort()).toEqual([false, true]);
    expect(await rig.gateway.store.db.bankLine.count()).toBe(70);
    await expectVerified(rig.gateway);
  });
});

test("a debit that cites nothing takes no authority from a later intent or a shorter reference", async () => {
  const rig = await openBankRig();
  await rig.bot.pay("50.00 EUR", { reference: "INV-1" });
  const paying = (reference) => debit("50.00 EUR", { counterparty: ACME, reference });
  await rig.deliver(rig.statement([paying("INV-1")]).replaceAll(rig.today(), addDays(rig.today(), -30)));
  await rig.deliver(rig.statement([paying("INV-12"), paying("SEPA inv1 2027")]));
  expect(await rig.outcomes()).toEqual(["no_authority", "no_authority", "matched"]);
});

test("a payment that fell due on a day without a statement is missed by the next one", async () => {
  const rig = await openBankRig();
  await rig.bot.pay("50.00 EUR");
  const statementIn = (days) =>
    rig.statement([debit("1.00 EUR")]).replaceAll(rig.today(), addDays(rig.today(), days));
  expect((await rig.deliver(statementIn(2))).counts).toEqual({ no_authority: 1 });
  expect((await rig.deliver(statementIn(-1))).counts).toEqual({ no_authority: 1 });
  expect((await rig.deliver(statementIn(3))).counts).toEqual({ no_authority: 1, missing: 1 });
});

test("a notification and its statement report one booking, however each divides it", async () => {
  const rig = await openBankRig();
  const paid = await Promise.all([rig.bot.pay("1.00 EUR"), rig.bot.pay("2.00 EUR")]);
  const transactions = paid.map(({ id, action }) => ({ endToEndId: id, amount: action.params.amount }));
  const income = credit("5.00 EUR", { counterparty: STRANGER });
  const notification = rig
    .statement([booking("3.50 EUR", transactions, { bankReference: "B1" }), income])
    .replaceAll("BkToCstmrStmt", "BkToCstmrDbtCdtNtfctn")
    .replace(/(<\/?)Stmt>/g, "$1Ntfctn>");
  await rig.deliver(notification);
  await rig.deliver(rig.statement([booking("3.50 EUR", [], { bankReference: "B1" }), income]));
  expect((await rig.lines()).map(({ outcome, amount }) => `${outcome} ${amount}`)).toEqual([
    "matched 1.00 EUR",
    "matched 2.00 EUR",
    "no_authority 0.50 EUR",
    "credit 5.00 EUR",
  ]);
});

test("a file that cannot be read to its end, or is not a bank's, changes nothing", async () => {
  const rig = await openBankRig();
  const xml = rig.statement(Array(700).fill(debit("1.00 EUR")));
  const before = size(rig);
  for (const [person, content, message] of [
    ["ada", xml.slice(0, -40), /cut short/],
    ["ada", `<!DOCTYPE x [<!ENTITY e "e">]>${xml.slice(xml.indexOf("<Document"))}`, /DOCTYPE/],
    ["ada", "name,iban", /plain text/],
    ["ada", "", /empty/],
    ["ada", rig.statement([], { account: STRANGER.account }), /No single account .* "DE/],
    ["finn", xml, /role/],
  ])
    expect((await rig.upload(person, content)).message).toMatch(message);
  expect(size(rig)).toBe(before);
});

test("an account that was passed over is imported once it has been registered", async () => {
  const rig = await openBankRig();
  const second = rig
    .statement([debit("2.00 EUR")], { account: sampleAccount(7) })
    .match(/<Stmt>.*<\/Stmt>/s)[0];
  const xml = rig.statement([debit("1.00 EUR")]).replace("</Stmt>", `</Stmt>${second}`);
  expect((await rig.deliver(xml)).warnings).toEqual([expect.stringContaining("passed over")]);
  await addAccount(rig.cast, "second", { name: "Second", account: sampleAccount(7) }, "1.00 EUR");
  expect(await rig.deliver(xml)).toMatchObject({ isNew: true, warnings: [], known: 1 });
  expect((await rig.lines()).map(({ account }) => account)).toEqual(["main", "second"]);
  expect(await rig.deliver(xml)).toMatchObject({ isNew: false });
});

test("only its owner closes an exception, once, with a signed reason", async () => {
  const rig = await openBankRig();
  await rig.deliver(rig.statement([debit("1.00 EUR"), debit("2.00 EUR")]));
  const closing = { reason: "bank_error", note: "The bank has confirmed it." };
  const raised = await rig.lines();
  expect((await rig.handle("cleo", raised, closing)).code).toBe("not_the_owner");
  expect((await rig.handle("cleo", raised, { owner: "finn" })).code).toBe("invalid_owner");
  orThrow(await rig.handle("cleo", raised, { owner: "cleo" }));
  expect((await rig.handle("dev", raised, { owner: "dev" })).code).toBe("stale_change");
  const [first] = await rig.lines();
  expect((await rig.handle("cleo", [first], { ...closing, note: " " })).field).toBe("note");
  orThrow(await rig.handle("cleo", [first], closing));
  expect((await rig.handle("cleo", [first], closing)).code).toBe("not_open");
  expect(await rig.lines()).toMatchObject([
    { open: false, ...closing },
    { open: true, owner: "cleo" },
  ]);
  await expectVerified(rig.gateway);
});

test("one admin cannot make a debit expected", async () => {
  const rig = await openBankRig();
  const rent = { ...fees, code: undefined, payee: "acme" };
  orThrow(await rig.cast.change({ kind: "expectation.set", expectation: rent }, [], ["ada"]));
  await rig.deliver(rig.statement([debit("1.00 EUR", { counterparty: ACME })]));
  orThrow(await rig.cast.change({ kind: "expectation.set", expectation: rent }, [], ["ben"]));
  const posing = { ...ACME, account: STRANGER.account };
  await rig.deliver(
    rig.statement([debit("2.00 EUR", { counterparty: ACME }), debit("3.00 EUR", { counterparty: posing })]),
  );
  expect(await rig.outcomes()).toEqual(["no_authority", "expected", "no_authority"]);
});

test("an unknown outcome is resolved by a statement or by two admins, and by nothing less", async () => {
  const silent = { deduplicates: false, execute: async () => ({ status: "unknown" }) };
  const rig = await openBankRig({ connectors: { sandbox: silent } });
  const { cast, gateway } = rig;
  const [seen, lost] = [await rig.bot.pay("1.00 EUR"), await rig.bot.pay("2.00 EUR")];
  await rig.deliver(rig.statement([debit("1.00 EUR", { endToEndId: seen.id })]));
  expect(await rig.settled(seen.id)).toMatchObject({ status: "executed", settlement: "booked" });

  const resolve = { kind: "outcome.resolve", intent: lost.id, status: "failed", evidence: "Case 7" };
  orThrow(await cast.change(resolve, [], ["ada"]));
  const claimed = { kind: "intent.settle", intent: lost.id, status: "failed", code: "resolved_by_admins" };
  expect((await gateway.submit({ command: claimed })).code).toBe("not_resolved");
  expect((await rig.settled(lost.id)).status).toBe("unknown");
  orThrow(await cast.change(resolve, [], ["ben"]));
  expect(await rig.settled(lost.id)).toMatchObject({ status: "failed", codes: ["resolved_by_admins"] });

  await rig.deliver(rig.statement([debit("2.00 EUR", { endToEndId: lost.id })]));
  expect(await rig.outcomes()).toEqual(["matched", "debited_after_failure"]);
  await expectVerified(gateway);
});

test("the largest lines that a bank can send fit one entry", async () => {
  const { gateway } = await openBankRig();
  const [amount, id, long] = ["90071992547409.91 EUR", "a".repeat(32), "x".repeat(64)];
  const line = {
    booking: id,
    parts: 9_999_999,
    direction: "DBIT",
    amount,
    instructed: amount,
    day: "2027-01-01",
    code: "C".repeat(35),
    counterparty: id,
    intent: id,
    batchTotal: amount,
    isReturn: true,
  };
  const lines = Array.from({ length: LINES_THAT_FIT }, (_, part) => ({ ...line, part: 9_000_000 + part }));
  const command = {
    kind: "bank.book",
    file: id + id,
    texts: lines.map(() => id + id),
    account: long,
    owner: "ada",
    uploadedBy: "ada",
    lines,
  };
  const history = new Map([
    [`booking ${id}`, { parts: line.parts, seen: 9_000_000 }],
    [
      `execution ${id}`,
      { account: long, amount: "90071992547409.90 EUR", times: 99, fate: "failed", missed: 1 },
    ],
  ]);
  const { leaf } = draft({ state: gateway.peek(), prev: long }, command, { history, time: gateway.now() });
  expect(leaf.length).toBeGreaterThan(13_000);
});
