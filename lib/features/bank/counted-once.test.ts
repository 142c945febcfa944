import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addAccount, sampleAccount } from "../../demo/set-up";
import { booking } from "../../formats/iso20022/testing/files";
import { addDays } from "../../kernel/calendar/day";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { ACME, brief, credit, debit, openBankRig, statusReport, STRANGER } from "./testing/bank-rig";
import { asInterim, filesOfDay } from "./testing/seeded-bank";

const calendar = { timeZone: "UTC", weekend: [] };
const SEEDS = Number(process.env.PROCURA_BANK_SEEDS ?? 40);
const stranger = (number) => ({ name: `${number}th Stranger`, account: sampleAccount(100 + number) });
const found = async (rig, filter) =>
  (await rig.lines(filter)).map(({ outcome, amount }) => `${outcome} ${amount}`);

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => (((state ^= state << 13), (state ^= state >>> 17), (state ^= state << 5)) >>> 0) / 2 ** 32;
}

async function payBatch(rig, amounts, label = "L") {
  const actions = amounts.map((amount, line) => payment("main", "acme", amount, `${label}X${line}`));
  const { id, lines } = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
  orThrow(await voteOnBatchAs(rig.cast, "cleo", id));
  for (const line of lines) await rig.settled(line.id);
  const { group } = await rig.gateway.store.db.filedPayment.findUnique({ where: { intent: lines[0].id } });
  return { groupId: group, ids: lines.map((line) => line.id) };
}

test("however a bank groups, splits, repeats and orders its files, each booking counts once", async () => {
  const rig = await openBankRig({ calendar });
  const { db } = rig.gateway.store;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = seeded(seed);
    const few = (least, make) =>
      Array.from({ length: least + Math.floor(random() * 3) }, (_, at) => make(at));
    // So few amounts that bookings and totals often look alike.
    const anyAmount = () => `${1 + Math.floor(random() * 3)}.00 EUR`;
    const ours = (endToEndId, amount) => ({ endToEndId, amount, counterparty: ACME, isOurs: true });
    const amounts = few(2, anyAmount);
    const { groupId, ids } = await payBatch(rig, amounts, `S${seed}`);
    const amount = anyAmount();
    const single = await rig.bot.pay(amount, { reference: `Alone ${seed}` });
    const outside = (at) => ({ endToEndId: "1001-1", amount: anyAmount(), counterparty: stranger(at) });
    const bookings = [
      { groupId, transactions: ids.map((id, at) => ours(id, amounts[at])) },
      { transactions: [ours(single.id, amount)] },
      ...few(0, (at) => ({ code: "PMNT/RDDT/ESDD", transactions: [outside(at)] })),
      {
        direction: "CRDT",
        code: "PMNT/RCDT/ESCT",
        transactions: few(1, (at) => ({ ...outside(10 + at), endToEndId: undefined })),
      },
    ].map((one) => ({ direction: "DBIT", ...one }));

    const day = addDays(rig.today(), 10 * seed);
    const { habits, files } = filesOfDay(random, day, bookings);
    for (const file of files) orThrow(await rig.deliver(file));
    const rows = await db.bankLine.findMany({
      where: { day, OR: [{ open: true }, { outcome: { not: "missing" } }] },
    });
    const truth = bookings.flatMap(({ direction, transactions }) =>
      transactions.map(({ amount, isOurs, endToEndId, counterparty }) =>
        [
          isOurs ? "matched" : direction === "CRDT" ? "credit" : "no_authority",
          amount,
          isOurs ? endToEndId : counterparty.name,
        ].join(" "),
      ),
    );
    const counted = rows.map((row) =>
      [row.outcome, row.amount, row.intent ?? JSON.parse(row.text).name].join(" "),
    );
    expect.soft(counted.sort(), `seed ${seed}: ${JSON.stringify(habits)}`).toEqual(truth.sort());
  }
  await expectVerified(rig.gateway);
}, 300_000);

describeDatabases("a total", (dialect) => {
  test("gives way to its details as they come, which never add up to more", async () => {
    const rig = await openBankRig({ dialect });
    const [first, second] = [await rig.bot.pay("30.00 EUR"), await rig.bot.pay("70.00 EUR")];
    const total = (...transactions) =>
      rig.statement([booking("100.00 EUR", transactions, { bankReference: "R1" })]);
    await rig.deliver(total());
    await rig.deliver(asInterim(total({ endToEndId: first.id, amount: "30.00 EUR" })));
    expect(await found(rig, { open: true })).toEqual(["no_authority 70.00 EUR", "missing 70.00 EUR"]);
    expect(await found(rig, { q: "70.00", outcome: "no_authority" })).toHaveLength(1);
    await rig.deliver(asInterim(total({ endToEndId: second.id, amount: "70.00 EUR" })));
    await rig.deliver(asInterim(total({ counterparty: STRANGER, amount: "5.00 EUR" })));
    expect(await found(rig, { open: true })).toEqual([]);
    expect((await found(rig)).slice(2)).toEqual(["matched 30.00 EUR", "matched 70.00 EUR"]);
    await expectVerified(rig.gateway);
  });

  test("that two replicas hear of from two files at once counts once", async () => {
    const rig = await openBankRig({ dialect });
    const entries = [debit("1.00 EUR", { counterparty: STRANGER })];
    const other = await rig.open();
    await Promise.all([
      rig.deliver(rig.statement(entries)),
      rig.deliver(asInterim(rig.statement(entries)), other),
    ]);
    expect(await found(rig)).toEqual(["no_authority 1.00 EUR"]);
  });
});

test("a batch that is debited net of a rejection adds up once the rejection comes", async () => {
  const rig = await openBankRig({ calendar });
  const { groupId, ids } = await payBatch(rig, ["1.00 EUR", "2.00 EUR", "4.00 EUR"]);
  await rig.deliver(rig.statement([debit("6.00 EUR", undefined, { groupId })]));
  await rig.deliver(statusReport({ transactions: [[ids[0], "RJCT", "AC04"]] }));
  expect(await found(rig, { open: true })).toEqual(["rejected 1.00 EUR"]);
  expect(await found(rig, { outcome: "matched" })).toHaveLength(2);
});

test("equal debits without references stay two if their statements follow each other", async () => {
  const rig = await openBankRig();
  for (const openingBalance of ["100.00 EUR", "100.00 EUR", "91.00 EUR"])
    await rig.deliver(rig.statement([debit("9.00 EUR")], { openingBalance }));
  expect(await found(rig)).toEqual(Array(2).fill("no_authority 9.00 EUR"));
});

test("a booking that was logged before sightings were kept is still known", async () => {
  const rig = await openBankRig();
  const entries = [debit("1.00 EUR", { counterparty: STRANGER }), debit("2.00 EUR")];
  await rig.deliver(rig.statement(entries));
  await rig.gateway.store.write(({ db }) => db.bankSightings.deleteMany());
  await rig.deliver(rig.statement([debit("1.00 EUR", { counterparty: ACME }), ...entries]));
  expect((await rig.lines()).map(({ text }) => text.name)).toEqual([STRANGER.name, undefined, ACME.name]);
});

test("a payment in a notification and a statement under two references is one, and its return is repaired", async () => {
  const rig = await openBankRig({ calendar });
  const { id } = await rig.bot.pay("80.00 EUR");
  const paid = (bankReference) => rig.statement([debit("80.00 EUR", { endToEndId: id }, { bankReference })]);
  await rig.deliver(asInterim(paid("N1")));
  await rig.deliver(paid("S1"));
  await rig.deliver(rig.statement([credit("80.00 EUR", { endToEndId: id, returnReason: "AC04" })]));
  const fee = (amount, code) => debit(amount, { endToEndId: id }, { code });
  await rig.deliver(rig.statement([fee("3.00 EUR", "PMNT/ICDT/CHRG"), fee("4.00 EUR", "XTND/NTAV/NTAV")]));
  expect(await rig.outcomes()).toEqual(["matched", "returned", "no_authority", "no_authority"]);
  expect((await rig.settled(id)).settlement).toBe("returned");
  const repair = await rig.act("repair", { original: id, amount: "80.00 EUR", reference: "Again" });
  expect(brief(repair)).toEqual(["executed", "within_authority"]);
  await rig.deliver(paid("S2"));
  expect(await rig.outcomes()).toContain("debited_twice");
});

test("a charge inside a debit is a line of its own, which a rule in any case covers", async () => {
  const rig = await openBankRig();
  const rule = {
    id: "fees",
    label: "Fees",
    account: "main",
    code: "acmt/mdop",
    each: "5.00 EUR",
    monthly: "50.00 EUR",
  };
  orThrow(await rig.cast.change({ kind: "expectation.set", expectation: rule }));
  const fee = '<Amt Ccy="EUR">2.00</Amt>';
  for (const [amount, charges, where] of [
    ["10.00 EUR", `<Chrgs><Rcrd>${fee}<ChrgInclInd>true</ChrgInclInd></Rcrd></Chrgs>`, "</TxDtls>"],
    ["12.00 EUR", `<Chrgs><Rcrd>${fee}<ChrgInclInd>true</ChrgInclInd></Rcrd></Chrgs>`, "</TxDtls>"],
    [undefined, `<Chrgs>${fee}</Chrgs>`, "<NtryDtls>"],
  ]) {
    const { id } = await rig.bot.pay("10.00 EUR");
    await rig.deliver(
      rig.statement([debit("12.00 EUR", { endToEndId: id, amount })]).replace(where, `${charges}$&`),
    );
  }
  expect(await found(rig)).toEqual(Array(3).fill(["matched 10.00 EUR", "expected 2.00 EUR"]).flat());
});

test("one IBAN in two currencies is two accounts", async () => {
  const rig = await openBankRig();
  await addAccount(rig.cast, "dollars", { name: "Dollars", account: sampleAccount(1) }, "9.00 USD");
  await rig.deliver(
    rig.statement([debit("1.00 USD")], { openingBalance: "9.00 USD" }) + rig.statement([debit("1.00 EUR")]),
  );
  expect((await rig.lines()).map(({ account, amount }) => `${account} ${amount}`)).toEqual([
    "dollars 1.00 USD",
    "main 1.00 EUR",
  ]);
});

test("Verification of Payee is shown once, and only a mismatch is an exception", async () => {
  const rig = await openBankRig({ calendar });
  const { ids } = await payBatch(rig, ["1.00 EUR", "2.00 EUR", "3.00 EUR", "4.00 EUR"]);
  const transactions = ["RCVC", "RVMC", "RVNM", "RVNA"].map((status, at) => [ids[at], status]);
  const report = () =>
    statusReport({ status: "RVCM", transactions }).replace(
      "RVMC</TxSts>",
      "$&<StsRsnInf><AddtlInf>Acme Sample AG</AddtlInf></StsRsnInf>",
    );
  for (const xml of [report(), report()]) orThrow(await rig.deliver(xml));
  expect((await rig.lines()).map(({ outcome, open, text }) => [outcome, open, text.suggested])).toEqual([
    ["name_match", false, undefined],
    ["name_close", true, "Acme Sample AG"],
    ["name_wrong", true, undefined],
    ["unverified", false, undefined],
  ]);
  expect((await rig.settled(ids[2])).settlement).toBe("submitted");
  await expectVerified(rig.gateway);
});
