import { expect, test } from "vitest";
import { addAccount, sampleAccount, setPayees } from "../../demo/set-up";
import { listRecords } from "../../features/bank/list-records";
import { credit, openBankRig, STRANGER } from "../../features/bank/testing/bank-rig";
import { readPaymentRunAs } from "../../features/batches/payment-run";
import { intentReceipt } from "../../features/evidence/receipts";
import { openPlanRig, PAY_INPUT, planOf, unpriced } from "../../features/plans/testing/plan-rig";
import { displayAccount } from "../../kernel/catalogue/bank-account";
import { orThrow } from "../../kernel/refusal";
import { codesOf, openServedRig, pay } from "../../sdk/testing/served";
import { limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";

const callerOf = ({ agent }) => ({ realm: "main", agent });
const refusing = { sandbox: { deduplicates: true, execute: async () => ({ status: "failed" }) } };
const granting = (rig, ...permissions) =>
  rig.terms({}, { permissions: permissions.map((each) => ({ ...rig.terms().permissions[0], ...each })) });

/** The entry that an agent finds in the receipt for its intent. */
async function entryInReceipt({ gateway }, agent, id) {
  const { receipt } = orThrow(await intentReceipt(gateway, callerOf(agent), id));
  return JSON.parse(Buffer.from(/^extra (.*)$/m.exec(receipt)[1], "base64").toString());
}

test("a plan's transactions hold no IBAN, and say nothing of a payee outside the grant", async () => {
  const rig = await openPlanRig({ keys: [] });
  await rig.bot.pay("10.00 EUR", { payee: "acme", reference: "Acme 1" });
  await rig.bot.pay("20.00 EUR", { payee: "globex", reference: "Globex 1" });
  const permissions = ["transactions.recent", "payees.match"].map((key) => ({
    ...unpriced(key),
    payees: ["acme"],
  }));
  const reader = await rig.agent("reader", rig.terms({}, { permissions }));
  const run = async (body) => {
    const source = planOf(
      'needs: ["transactions.recent", "payees.match"]',
      `const all = await transactions.recent({ limit: 2 });\n${body}`,
    );
    return (await rig.rested(orThrow(await reader.plan(source)), "reader")).result.value;
  };
  const [hidden, shown] = await run("return all;");
  expect(hidden).toMatchObject({ amount: "20.00 EUR", counterparty: "", iban: "", subject: "" });
  expect(shown).toMatchObject({ counterparty: "Acme Example GmbH", subject: "Acme 1" });
  expect(JSON.stringify(shown)).not.toContain(sampleAccount(2).iban.slice(4));
  const matching = `for (const past of all) if (past.iban !== "") return await payees.match({ iban: past.iban });\nreturn null;`;
  expect(await run(matching)).toBe("acme");
  await expectVerified(rig.gateway);
});

test("failed payments are listed only where the grant covers their payee, country and currency", async () => {
  const rig = await openRig({ connectors: refusing });
  const bot = await rig.agent();
  for (const payee of ["globex", "acme", "globex", "globex", "acme", "globex"])
    await bot.pay("10.00 EUR", { payee });
  const repair = { operation: "payments.repair", payees: undefined, countries: undefined };
  let agents = 0;
  /** The initials of the other parties, from pages of one. */
  async function pagesUnder(...permissions) {
    const agent = await rig.agent(`agent-${++agents}`, granting(rig, ...permissions));
    const pages = [];
    for (let cursor; cursor !== null;) {
      const { items, next } = await listRecords(rig.gateway, callerOf(agent), {
        state: "failed",
        limit: 1,
        cursor,
      });
      pages.push(items.map(({ name }) => name[0]).join());
      cursor = next && Number(next);
    }
    return pages;
  }
  expect(await pagesUnder(repair)).toEqual([..."GAGGAG"]);
  expect(await pagesUnder({ ...repair, payees: ["acme"] })).toEqual(["A", "A"]);
  expect(await pagesUnder({ ...repair, payeeGroups: ["suppliers"] })).toEqual(["A", "A"]);
  expect(await pagesUnder(repair, { payees: ["acme"] })).toEqual(["A", "A"]);
  expect(await pagesUnder({ ...repair, countries: ["NL"] })).toEqual([..."GGGG"]);
  expect(await pagesUnder({ ...repair, limits: [{ currency: "USD", windows: [] }], unattended: [] })).toEqual(
    [""],
  );
  expect(await pagesUnder({})).toEqual([""]);
});

test("a denial and its receipt do not tell a payee or a record outside the grant from none", async () => {
  const rig = await openBankRig();
  await rig.deliver(rig.statement([credit("100.00 EUR", { counterparty: STRANGER })]));
  const [record] = (await listRecords(rig.gateway, callerOf(rig.bot), { state: "received", limit: 1 })).items;
  const narrow = await rig.agent(
    "narrow",
    granting(rig, { payees: ["acme"] }, { operation: "payments.refund", accounts: [] }),
  );
  async function learnt(action) {
    const { id, status, reasons } = await narrow.propose(action);
    const { command, outcome } = await entryInReceipt(rig, narrow, id);
    return { status, reasons, outcome, facts: command.facts };
  }
  const onRecord = (operation) => (original) => ({
    operation,
    params: { original, amount: "1.00 EUR", reference: "R" },
  });
  for (const [action, outside, absent] of [
    [(payee) => pay("1.00 EUR", "R", payee), "globex", "nobody"],
    [onRecord("payments.refund"), record.id, "0".repeat(32)],
    [onRecord("payments.repair"), record.id, "0".repeat(32)],
  ]) {
    const answer = await learnt(action(outside));
    expect([answer.status, answer]).toEqual(["denied", await learnt(action(absent))]);
  }
  await expectVerified(rig.gateway);
});

test("a batch's line holds no facts of a payee outside the grant either", async () => {
  const rig = await openServedRig();
  const { agent, file } = await rig.enrol("narrow", rig.terms({ payees: ["acme"] }));
  const { lines } = await agent.proposeBatch([pay("1.00 EUR", "A"), pay("1.00 EUR", "B", "globex")]);
  const entries = await Promise.all(lines.map(({ id }) => entryInReceipt(rig, file, id)));
  expect(entries.map(({ command }) => "facts" in command)).toEqual([true, false]);
});

test("no receipt names another agent's intent", async () => {
  const rig = await openRig();
  const [bot, other] = [await rig.agent("bot"), await rig.agent("other")];
  const first = await bot.pay("10.00 EUR", { reference: "INV-7" });
  const [own, foreign] = [
    await bot.pay("10.00 EUR", { reference: "INV-7" }),
    await other.pay("10.00 EUR", { reference: "INV-7" }),
  ];
  expect((await entryInReceipt(rig, bot, own.id)).outcome.findings.twin).toBe(first.id);
  expect((await intentReceipt(rig.gateway, callerOf(other), foreign.id)).code).toBe("not_found");
  orThrow(await rig.cast.vote("cleo", foreign.id, "reject", "Paid already"));
  expect((await entryInReceipt(rig, other, foreign.id)).type).toBe("intent.voted");
});

test("no receipt holds figures about payments that the grant may not cover, nor a payee's namesakes", async () => {
  const rig = await openRig();
  await addAccount(rig.cast, "payroll", { name: "Payroll", account: sampleAccount(7) }, "1000.00 EUR");
  const wide = await rig.agent("wide", rig.terms({ accounts: "any" }));
  const narrow = await rig.agent("narrow", rig.terms({ accounts: ["main"] }));
  async function decisionOf(agent, reference, payee = "acme") {
    const { id } = await agent.pay("10.00 EUR", { reference, payee });
    const { entries } = await intentReceipt(rig.gateway, callerOf(agent), id);
    const { entry } = await rig.gateway.store.db.intent.findUnique({ where: { id } });
    return entries.includes(Number(entry)) ? "shown" : "withheld";
  }
  expect([await decisionOf(narrow, "A-1"), await decisionOf(narrow, "A-2")]).toEqual(["shown", "shown"]);
  await wide.pay("77.00 EUR", { from: "payroll", reference: "A-3" });
  expect([await decisionOf(narrow, "A-4"), await decisionOf(wide, "A-5")]).toEqual(["withheld", "shown"]);

  const twin = (id) => ({ id, name: id, account: sampleAccount(90) });
  await setPayees(rig.cast, [twin("one"), twin("two")]);
  expect(await decisionOf(wide, "A-6", "one")).toBe("withheld");
});

test("an account outside the grant is like none, to a plan's inputs and to a payment run", async () => {
  const rig = await openPlanRig();
  await addAccount(rig.cast, "payroll", { name: "Payroll", account: sampleAccount(7) }, "10.00 EUR");
  const narrow = await rig.agent("narrow", rig.terms({ accounts: ["main"], limits: limit(1000) }));
  const planFrom = (agent, from) =>
    agent.plan(PAY_INPUT, { inputs: { from, payee: "acme", amount: "1.00 EUR" } });
  expect(codesOf(await planFrom(rig.bot, "none"))).toEqual(["account_unknown"]);
  for (const from of ["payroll", "none"]) {
    const plan = await planFrom(narrow, from);
    orThrow(await rig.cast.voteOnPlan("cleo", plan.id));
    const { steps } = await rig.rested(plan, "narrow");
    expect([plan.status, codesOf(steps[0].intent)]).toEqual(["held", ["account_not_granted"]]);
  }

  async function runFrom(debtor) {
    const file = `<Document><CstmrCdtTrfInitn><GrpHdr><MsgId>M</MsgId><NbOfTxs>1</NbOfTxs></GrpHdr><PmtInf>
      <DbtrAcct><Id><IBAN>${sampleAccount(debtor).iban}</IBAN></Id></DbtrAcct>
      <CdtTrfTxInf><PmtId><EndToEndId>E</EndToEndId></PmtId><Amt><InstdAmt Ccy="EUR">1.00</InstdAmt></Amt>
      <Cdtr><Nm>Acme Example GmbH</Nm></Cdtr><CdtrAcct><Id><IBAN>${sampleAccount(2).iban}</IBAN></Id></CdtrAcct>
      </CdtTrfTxInf></PmtInf></CstmrCdtTrfInitn></Document>`;
    const { problems } = await readPaymentRunAs(rig.gateway, callerOf(narrow), Buffer.from(file), {
      undated: true,
    });
    return problems.map(({ code }) => code);
  }
  expect([await runFrom(1), await runFrom(7), await runFrom(8)]).toEqual([
    [],
    ["account_unknown"],
    ["account_unknown"],
  ]);
});

test("a bank's answer reaches the agent without the account that was paid", async () => {
  const execute = async ({ payee: { account } }) => ({
    status: "executed",
    result: {
      id: 42,
      creditor: { iban: account.iban },
      notes: [`Paid to ${displayAccount(account).toLowerCase()}.`],
    },
  });
  const rig = await openRig({ connectors: { sandbox: { deduplicates: true, execute } } });
  expect((await (await rig.agent()).pay("10.00 EUR")).result).toEqual({
    id: 42,
    creditor: { iban: "[withheld]" },
    notes: ["Paid to [withheld]."],
  });
});
