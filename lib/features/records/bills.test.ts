import { describe, expect, test, vi } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { blockPayees, orderErasure } from "../../demo/testing/erase";
import { defineOperation, standardOperations } from "../../formats/standard-operations";
import { checkNarrower } from "../../kernel/grants/narrowing";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { limit, openRig } from "../../testing/rig";
import { bundleOf, expectVerified, verifyText } from "../../testing/verified";
import { sweepErasures } from "../evidence/erasure/sweep";
import { openPlanRig, PAY_INPUT, stepsOf } from "../plans/testing/plan-rig";
import { readDossier } from "../queue/dossier";
import { upgradeRealm } from "../realm/upgrade";
import { staleProjections } from "../upkeep/rebuild";
import { importBills } from "./import-bills";
import { listBills, listImports } from "./read-bills";
import { readRecord } from "./read-record";

const brief = ({ status, reasons }) =>
  status === "executed" ? status : [status, ...reasons.map(({ code }) => code)].join(" ");

async function openLedgerRig(options) {
  const rig = await openRig(options);
  const { gateway, cast } = rig;
  const generous = { unattended: limit(5000, { seconds: 86_400, total: 100_000 }) };
  const bot = await rig.agent("bot", rig.terms(generous));
  const send = async (euros, reference, more = {}, agent = bot) => {
    const { operation, params } = payment("main", "acme", `${euros} EUR`, reference);
    return orThrow(await agent.propose({ operation, params: { ...params, ...more } }));
  };
  const row = ([number, euros]) => ({
    payee: "acme",
    account: "main",
    dueOn: "2027-03-31",
    number,
    amount: `${euros} EUR`,
  });
  return {
    ...rig,
    bot,
    generous,
    send,
    row,
    pay: async (...args) => brief(await send(...args)),
    /** `load({ "INV-1": 100 })` */
    load: async (bills, person) =>
      orThrow(
        await importBills(gateway, {
          bills: Object.entries(bills).map(row),
          caller: person && cast.caller(person),
        }),
      ),
    async remaining() {
      const { bills } = await listBills(gateway, cast.caller("finn"));
      return Object.fromEntries(bills.map(({ number, remaining }) => [number, parseFloat(remaining)]));
    },
  };
}

describe("with no ledger", () => {
  test("a variant of a paid or rejected invoice is held, and its reason names the earlier intent", async () => {
    const rig = await openLedgerRig();
    const first = await rig.send(100, "INV-0042");
    for (const variant of ["INV-42", "0042", "Invoice INV-0042", "INV-0042 less 2%", "INV-0041, INV-0042"]) {
      const { reasons } = await rig.send(98, variant);
      expect(reasons, variant).toEqual([{ code: "duplicate", message: expect.stringContaining(first.id) }]);
    }
    expect([await rig.pay(100, "INV-0043"), await rig.pay(100, "INV-42", { payee: "globex" })]).toEqual([
      "executed",
      "executed",
    ]);
    const other = await rig.agent("other", rig.terms(rig.generous));
    const repeated = await rig.send(100, "INV-43", {}, other);
    expect([brief(repeated), repeated.reasons[0].message]).toEqual([
      "held duplicate",
      expect.not.stringContaining(":"),
    ]);

    const large = await rig.send(6000, "INV-0077");
    orThrow(await rig.cast.vote("cleo", large.id, "reject", "Never delivered"));
    const again = await rig.send(60, "Invoice INV-77");
    expect(again.reasons).toEqual([{ code: "resubmitted", message: expect.stringContaining(large.id) }]);

    expect(await rig.pay(10, "2027/1-12")).toBe("executed");
    expect(await rig.pay(20, "2027/11-2")).toBe("executed");
    expect(await rig.pay(30, "2027-1-12")).toBe("held duplicate");
    expect(await rig.pay(10, "2027112")).toBe("held duplicate");

    const [standard] = standardOperations("sandbox");
    const operation = defineOperation({
      ...standard,
      name: "payments.urgent",
      businessKey: ["reference", "payee"],
    });
    orThrow(await rig.cast.change({ kind: "operation.define", operation }));
    const urgent = await rig.agent("urgent", rig.terms({ operation: operation.name }));
    const { params } = payment("main", "acme", "10.00 EUR", "20271-12");
    expect(brief(await urgent.propose({ operation: operation.name, params }))).toBe("held duplicate");
    await expectVerified(rig.gateway);
  });
});

describeDatabases("a bill", (dialect) => {
  test("is paid once in all, through parts, lists, races between replicas and batches", async () => {
    const rig = await openLedgerRig({ dialect });
    await rig.load({
      "A-1": 412.35,
      "A-2": 99,
      "2027/1-12": 10,
      "2027/11-2": 20,
      "B-1": 50,
      "B-2": 50,
      "C-1": 100,
      "D-1": 100,
    });
    const wrong = await rig.send(4123.5, "A-1");
    expect(wrong.reasons).toEqual([
      { code: "record_exceeded", message: expect.stringContaining("3,711.15 EUR") },
    ]);
    expect([await rig.pay(0.01, "A-2"), await rig.pay(10, "2027/1-12")]).toEqual(["executed", "executed"]);
    expect(await rig.pay(70, "March", { settles: ["b-02", "B-1"] })).toBe("executed");
    expect(await rig.pay(1, "March", { settles: ["B-1", "B-9"] })).toBe("denied record_unknown");
    expect(await rig.pay(1, "B-1", { payee: "globex", settles: ["B-1"] })).toBe("denied record_unknown");
    expect(await rig.remaining()).toMatchObject({
      "A-1": 412.35,
      "A-2": 98.99,
      "2027/11-2": 20,
      "B-1": 30,
      "B-2": 0,
    });
    expect([await rig.pay(98.99, "A-2"), await rig.pay(30, "March", { settles: ["B-1"] })]).toEqual([
      "executed",
      "executed",
    ]);
    expect(await rig.pay(0.01, "Invoice A-02")).toBe("held record_exceeded duplicate");

    const replica = rig.bot.via(await rig.open());
    const raced = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((turn) => rig.send(30, "C-1", {}, turn % 2 ? replica : rig.bot)),
    );
    expect(raced.filter(({ status }) => status !== "held")).toHaveLength(3);

    const lines = ["D-1", "Invoice D-1"].map((reference) => payment("main", "acme", "100.00 EUR", reference));
    const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, lines));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    const [paid, second] = await Promise.all(batch.lines.map(({ id }) => rig.settled(id)));
    expect([paid.status, second.status, second.codes[0]]).toEqual(["executed", "held", "record_exceeded"]);

    const { records } = await readDossier(rig.gateway, rig.cast.caller("cleo"), second.id);
    expect(records).toMatchObject([
      { bill: { number: "D-1" }, remaining: "0.00 EUR", payments: [{ id: paid.id }] },
    ]);
    const page = await readRecord(rig.gateway, rig.cast.caller("finn"), records[0].id);
    expect(page.details).toContainEqual(["Paid from", "Main"]);
    expect(page.payments.map(({ status }) => status)).toEqual(["executed", "held"]);
    await expectVerified(rig.gateway);
  });
});

test("an import neither counts a payment twice nor forgets one that it has not seen", async () => {
  const rig = await openLedgerRig();
  await rig.pay(25, "Invoice EARLY-7");
  await rig.load({ "INV-1": 100 });
  await rig.pay(40, "INV-1");
  for (const [listed, remaining, why] of [
    [100, 60, "not seen"],
    [90, 50, "a credit note"],
    [50, 50, "seen"],
    [55, 55, "a late fee"],
    [100, 60, "an older export"],
    [60, 60, "seen again"],
  ]) {
    await rig.load({ "INV-0001": listed, "EARLY-7": 25 });
    expect(await rig.remaining(), why).toEqual({ "INV-0001": remaining, "EARLY-7": 0 });
  }
  await rig.pay(30, "PART-1");
  const partPaid = { ...rig.row(["PART-1", 70]), total: "100.00 EUR" };
  const file = { name: "open.csv", digest: "0".repeat(64) };
  expect(
    await importBills(rig.gateway, { bills: [partPaid, rig.row(["SETTLED-1", 0])], file }),
  ).toMatchObject({ added: 2, removed: 2 });
  expect(await rig.remaining()).toEqual({ "PART-1": 70, "SETTLED-1": 0 });
  expect([await rig.pay(5, "SETTLED-1"), await rig.pay(5, "INV-1")]).toEqual([
    "held record_exceeded",
    "held record_exceeded duplicate",
  ]);
  expect((await listImports(rig.gateway, rig.cast.caller("finn")))[0]).toMatchObject({
    name: "open.csv",
    invoices: 2,
  });

  const refused = (bills, person) =>
    importBills(rig.gateway, { bills, caller: person && rig.cast.caller(person) });
  expect((await refused([rig.row(["X-1", 1]), rig.row(["x 01", 2])])).message).toContain("also listed");
  expect((await refused([{ ...partPaid, payee: "nobody" }])).message).toContain("nobody");
  expect((await refused([], "finn")).code).toBe("wrong_role");
  await expectVerified(rig.gateway);
});

test("a credit note that may have been taken for a payment gets nothing more paid unattended", async () => {
  const rig = await openLedgerRig();
  await rig.load({ "INV-1": 100, "INV-2": 100 });
  for (const number of ["INV-1", "INV-2"]) await rig.pay(40, number);
  // Either the payment and a credit note of 10 have been booked, or only a credit note of 50.
  await rig.load({ "INV-1": 50, "INV-2": 50 });
  expect(await rig.pay(10, "INV-1")).toBe("executed");
  expect(await rig.pay(40, "INV-1")).toBe("held record_unclear");

  await rig.load({ "INV-1": 50, "INV-2": 10 });
  expect(await rig.pay(10, "INV-2")).toBe("executed");
  await expectVerified(rig.gateway);
});

test("an approval covers the excess that was shown, and never comes from who imported the bill", async () => {
  const rig = await openLedgerRig();
  const early = await rig.send(6000, "BIG-1", {
    executeOn: new Date(rig.clock.now + 2 * 86_400_000).toISOString().slice(0, 10),
  });
  orThrow(await rig.cast.vote("cleo", early.id));
  await rig.load({ "FEE-1": 100, "FEE-2": 100, "BIG-1": 6000 }, "cleo");
  const [fee, overtaken] = [await rig.send(105, "FEE-1"), await rig.send(105, "FEE-2")];
  expect((await rig.cast.vote("cleo", fee.id)).code).toBe("segregation_of_duties");
  orThrow(await rig.cast.vote("dev", fee.id));
  expect((await rig.settled(fee.id)).status).toBe("executed");

  const rival = await rig.send(100, "FEE-2");
  expect(brief(rival)).toBe("held duplicate");
  for (const { id } of [rival, overtaken]) orThrow(await rig.cast.vote("dev", id));
  expect(await rig.settled(overtaken.id)).toMatchObject({
    status: "held",
    reasons: expect.stringContaining("105.00 EUR"),
  });

  await rig.advance(2 * 86_400_000);
  expect((await rig.settled(early.id)).status).toBe("held");
  await expectVerified(rig.gateway);
});

test("a refused payment gives its bill back, and its repair takes it again", async () => {
  let status = "failed";
  const rig = await openLedgerRig({
    connectors: { sandbox: { deduplicates: true, execute: async () => ({ status }) } },
  });
  await rig.load({ "INV-1": 100 });
  const failed = await rig.send(100, "INV-1");
  expect([failed.status, await rig.remaining()]).toEqual(["failed", { "INV-1": 100 }]);
  status = "executed";
  const repairer = await rig.agent("repairer", rig.terms({ operation: "payments.repair" }));
  const params = { original: failed.id, amount: "100.00 EUR", reference: "Second try" };
  expect(brief(await repairer.propose({ operation: "payments.repair", params }))).toBe("executed");
  expect(await rig.pay(100, "Invoice INV-01")).toBe("held record_exceeded duplicate");
  const page = await readRecord(rig.gateway, rig.cast.caller("finn"), `bank-${failed.id}`);
  expect(page).toMatchObject({ remaining: "0.00 EUR", payments: [{ title: "Repair a failed payment" }] });
});

test("a permission that requires a record denies a payment that names none, all along its chain", async () => {
  const rig = await openLedgerRig();
  const terms = rig.terms({ requireRecord: true });
  const strict = await rig.agent("strict", terms);
  expect(await rig.pay(10, "INV-1", {}, strict)).toBe("denied record_required");
  await rig.load({ "INV-1": 10 });
  expect([await rig.pay(10, "INV-2", {}, strict), await rig.pay(10, "INV-1", {}, strict)]).toEqual([
    "denied record_required",
    "executed",
  ]);
  expect(checkNarrower(rig.terms({}, { depth: 1 }), terms, () => []).field).toBe(
    "terms.permissions.0.requireRecord",
  );
  expect(checkNarrower({ ...terms, depth: 1 }, rig.terms(), () => [])).toBeUndefined();
});

test("a realm from version 1 keeps its ledger, and its payments count under their variants", async () => {
  const rig = await openLedgerRig({ rules: 1 });
  await rig.pay(98, "INV-0001 less 2% discount");
  await rig.pay(7, "OLD-0009");
  const open = await rig.send(6000, "INV-0003");
  const stored = {
    realm: rig.gateway.id,
    account: "main",
    payee: "acme",
    currency: "EUR",
    dueOn: "2027-03-31",
    folded: "",
  };
  const data = [100, 50, 6000].map((euros, at) => ({
    ...stored,
    id: `id${at}`,
    reference: `INV-000${at + 1}`,
    amount: `${euros}.00 EUR`,
  }));
  await rig.gateway.store.write(({ db }) => db.ledgerInvoice.createMany({ data }));

  await Promise.all([upgradeRealm(rig.gateway), upgradeRealm(await rig.open())]);
  const { size } = await rig.gateway.read((state) => ({ ...state }));
  await upgradeRealm(rig.gateway);
  expect(rig.gateway.peek().size).toBe(size);
  expect(await rig.remaining()).toEqual({ "INV-0001": 2, "INV-0002": 50, "INV-0003": 6000 });
  expect(await rig.pay(100, "INV-0001")).toBe("held record_exceeded duplicate");
  expect([await rig.pay(7, "OLD-9"), await rig.pay(500, "INV-2")]).toEqual([
    "held duplicate",
    "held record_exceeded",
  ]);
  orThrow(await rig.cast.vote("cleo", open.id));
  expect([(await rig.settled(open.id)).status, (await rig.remaining())["INV-0003"]]).toEqual(["executed", 0]);
  await expectVerified(rig.gateway);
});

test("a plan that paid bills less a discount leaves only the discount due, and may list what it settles", async () => {
  const rig = await openPlanRig({ euros: [50, 100] });
  const paying = (amount, more) => `export default plan({
    needs: ["invoices.due"], emits: { "payments.send": { calls: 2, each: "100.00 EUR" } },
  }, async () => {
    for (const bill of await invoices.due({ limit: 2, currency: "EUR" }))
      await emit.payments.send({ from: bill.account, payee: bill.payee, amount: ${amount}, ${more} });
    return null;
  });`;
  const discounted = paying('money("49.00 EUR")', "reference: `${bill.reference} less 2% discount`");
  expect([(await rig.run(discounted)).status, await rig.spentEuros()]).toEqual(["completed", 98]);
  const rest = paying("bill.amount", 'reference: "The rest", settles: [bill.reference]');
  expect([(await rig.run(rest)).status, await rig.spentEuros()]).toEqual(["completed", 150]);
  expect([(await rig.run(rest)).status, await rig.spentEuros()]).toEqual(["completed", 150]);
  await expectVerified(rig.gateway);
});

test.each([
  [
    "a reference logged without its numbers",
    "not_as_signed",
    ({ command }) => delete command.action?.numbers,
  ],
  [
    "a bill under another number's tag",
    "wrong_record",
    ({ sequel }) => sequel && (sequel[0].command.bills[0].core = "0".repeat(32)),
  ],
])("the verifier finds %s", async (_forgery, code, forge) => {
  const { gateway, load, pay } = await openLedgerRig();
  const { submit } = gateway;
  vi.spyOn(gateway, "submit").mockImplementation((submission) => (forge(submission), submit(submission)));
  await load({ "INV-1": 10 });
  expect(await pay(99, "INV-1")).toBe("executed");
  expect((await verifyText(gateway, await bundleOf(gateway))).findings).toMatchObject([{ code }]);
});

test("erasing a payee removes its bills, as a rebuild would", async () => {
  const rig = await openLedgerRig();
  const { gateway } = rig;
  orThrow(
    await importBills(gateway, {
      bills: [rig.row(["GONE-1", 5]), { ...rig.row(["KEPT-1", 5]), payee: "globex" }],
    }),
  );
  await blockPayees(rig.cast, ["acme"]);
  orThrow(await orderErasure(rig.cast, { of: "payee", id: "acme" }));
  await sweepErasures(gateway);
  expect(await rig.remaining()).toEqual({ "KEPT-1": 5 });
  expect(await bundleOf(gateway)).not.toContain("GONE-1");
  expect(await staleProjections(gateway, rig.folder)).toEqual([]);
  await expectVerified(gateway);
});

test("the approval of a whole plan does not release a bill that its giver imported", async () => {
  const rig = await openPlanRig({ euros: [] });
  const bills = [
    { payee: "acme", account: "main", number: "Deposit", amount: "900.00 EUR", dueOn: "2027-03-31" },
  ];
  orThrow(await importBills(rig.gateway, { bills, caller: rig.cast.caller("cleo") }));
  const plan = await rig.run(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount: "900.00 EUR" } });
  orThrow(await rig.cast.voteOnPlan("cleo", plan.id));
  expect(stepsOf(await rig.rested(plan))).toEqual(["payments.send held"]);
});
