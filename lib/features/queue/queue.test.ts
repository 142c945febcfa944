import { expect, test } from "vitest";
import { ballotFrom } from "../../../components/intent/shown";
import { proposeBatchAs, uploadAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addPerson, sampleAccount, setPayees } from "../../demo/set-up";
import { ballotOf } from "../../kernel/approvals/voters";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { voteStatistics } from "../reports/approval-statistics";
import { openCaseDocument } from "./case-document";
import { comment } from "./comment";
import { readDossier } from "./dossier";
import { listFlags, reviewFlag } from "./flags";
import { listQueue } from "./list-queue";
import { readUnreachable } from "./unreachable";

async function openDesk(options) {
  const rig = await openRig(options);
  const as = (person, verb, ...args) => verb(rig.gateway, rig.cast.caller(person), ...args);
  return { ...rig, as, bot: await rig.agent() };
}

describeDatabases("the queue", (dialect) => {
  test("lists soonest first, pages, filters, and tells mine from others'", async () => {
    const { as, bot, cast, clock, gateway, publish } = await openDesk({ dialect });
    await publish(
      `${PERMIT_ALL} @id("two") @hold("treasury:2") forbid (principal, action == Action::"payments.send", resource) when { context.amount > 90000 };`,
    );
    const large = await bot.pay("1000.00 EUR", { payee: "globex", reference: "X" });
    clock.now += 1000;
    const twin = await bot.pay("500.00 EUR", { payee: "globex", reference: "x" });
    await proposeBatchAs(
      gateway,
      bot,
      ["A", "B"].map((reference) => payment("main", "acme", "1.00 EUR", reference)),
    );
    await Promise.all(Array.from({ length: 49 }, () => bot.pay("200.00 EUR")));
    const ids = async (filter, person = "cleo") =>
      (await as(person, listQueue, filter)).rows.map(({ id }) => id);

    const first = await as("cleo", listQueue, {});
    expect(first.rows.slice(0, 3)).toMatchObject([
      {
        id: large.id,
        payee: "Globex Example B.V.",
        amounts: ["1000.00 EUR"],
        holds: ["two", "unattended_limit"],
      },
      { id: twin.id, alarms: ["duplicate"] },
      { kind: "batch", lines: 2, amounts: ["2.00 EUR"] },
    ]);
    expect(new Set([...(await ids({})), ...(await ids({ cursor: first.next }))]).size).toBe(52);
    expect(await ids({ q: "globex ex" })).toEqual([large.id, twin.id]);
    expect(await ids({ risk: "alarms" })).toEqual([twin.id]);
    orThrow(await cast.vote("cleo", large.id));
    expect(await ids({ hold: "two" })).toEqual([]);
    expect(await ids({ hold: "two", show: "all" })).toEqual([large.id]);
    expect(await ids({ hold: "two" }, "dev")).toEqual([large.id]);
    expect((await as("finn", listQueue, {})).code).toBe("wrong_role");
  });
});

test("the queue follows an intent that leaves, one that takes another's place, and time alone", async () => {
  const { as, bot, cast, clock } = await openDesk();
  const rows = async () => (await as("cleo", listQueue, {})).rows;
  const ids = async () => (await rows()).map(({ id }) => id);
  const hold = async () => {
    clock.now += 1000;
    return (await bot.pay("500.00 EUR")).id;
  };
  const [first, second, third] = [await hold(), await hold(), await hold()];
  expect(await ids()).toEqual([first, second, third]);
  orThrow(await cast.vote("dev", first));
  expect(await ids()).toEqual([second, third]);
  orThrow(await cast.vote("dev", second));
  const fourth = await hold();
  expect(await ids()).toEqual([third, fourth]);
  clock.now = (await rows())[0].deadline - 1;
  expect(await ids()).toEqual([third, fourth]);
  clock.now += 1;
  expect(await ids()).toEqual([fourth]);
});

test("a dossier gives the ballot that the realm expects, with duplicates, split payments and the change", async () => {
  const { as, bot, cast, gateway, settled } = await openDesk();
  for (const reference of ["A", "B"]) await settled((await bot.pay("60.00 EUR", { reference })).id);
  await setPayees(cast, [
    { id: "acme", name: "Acme Example GmbH", account: sampleAccount(9), groups: ["suppliers"] },
  ]);
  const returned = await bot.pay("700.00 EUR", { reference: "C" });
  orThrow(await cast.vote("dev", returned.id, "return", "Too much"));
  const [named, other] = [
    await uploadAs(gateway, bot, "An invoice"),
    await uploadAs(gateway, bot, "Another"),
  ];
  const claims = {
    reference: "a",
    replaces: returned.id,
    case: { summary: "Please", documents: [named, "0".repeat(64)] },
  };
  const { id } = await bot.pay("70.00 EUR", claims);
  orThrow(await as("dev", comment, { intent: id, comment: "Looks like A" }));
  expect((await as("finn", comment, { intent: id, comment: "Hello" })).code).toBe("wrong_role");

  const dossier = JSON.parse(JSON.stringify(await as("cleo", readDossier, id)));
  expect(ballotFrom(dossier, gateway.crypto.digest)).toEqual(ballotOf(gateway.peek().intents.get(id)));
  expect(Object.keys(dossier.risk.factors)).toEqual(
    expect.arrayContaining(["duplicate", "split_payments", "changed_details"]),
  );
  expect(dossier).toMatchObject({
    related: {
      duplicates: { totals: ["130.00 EUR"] },
      sameDay: { totals: ["190.00 EUR"] },
      earlier: { id: returned.id },
    },
    payeeRecord: { formerAccount: expect.stringMatching(/0000 02$/) },
    businessCase: {
      summary: "Please",
      documents: [{ digest: named, type: "text/plain" }, { digest: "0".repeat(64) }],
    },
    timeline: [{ type: "intent.decided" }, { person: "dev", note: "Looks like A" }],
  });
  expect((await as("finn", openCaseDocument, id, named)).bytes).toBe(10);
  expect((await as("finn", openCaseDocument, id, other)).code).toBe("not_found");
  expect((await as("finn", readDossier, (await bot.pay("1.00 EUR", { payee: "nobody" })).id)).status).toBe(
    "denied",
  );
  await expectVerified(gateway);
});

test("a flagged intent is reviewed once, by somebody with no part in it", async () => {
  const { as, bot, cast, gateway, publish } = await openDesk();
  const unflagged = await bot.pay("1.00 EUR");
  await publish(`${PERMIT_ALL} @id("later") @flag forbid (principal, action, resource);`);
  const { id } = await bot.pay("500.00 EUR");
  expect((await as("finn", listFlags, {})).rows).toEqual([]);
  orThrow(await cast.vote("cleo", id));
  expect((await as("finn", listFlags, {})).rows).toMatchObject([{ id, rules: ["later"] }]);
  const review = async (person, more) =>
    (await as(person, reviewFlag, { intent: id, verdict: "concern", note: "Odd", ...more }))?.code;
  expect([await review("ada"), await review("cleo")]).toEqual(Array(2).fill("segregation_of_duties"));
  expect(await review("finn", { intent: unflagged.id })).toBe("not_flagged");
  expect(await review("finn", { note: undefined })).toBe("reason_needed");
  expect([await review("finn"), await review("dev")]).toEqual([undefined, "already_reviewed"]);
  expect((await as("finn", listFlags, { verdict: "concern" })).rows).toMatchObject([{ id }]);
  await expectVerified(gateway);
});

test("statistics give time to decide and approval rate, by person and by rule", async () => {
  const { as, bot, cast, clock } = await openDesk();
  const held = await Promise.all([1, 2, 3, 4].map(() => bot.pay("500.00 EUR")));
  const votes = [
    [60, "cleo", "approve"],
    [1, "cleo", "approve"],
    [59, "cleo", "reject"],
    [480, "dev", "return"],
  ];
  for (const [position, [seconds, person, decision]] of votes.entries()) {
    clock.now += seconds * 1000;
    orThrow(await cast.vote(person, held[position].id, decision, "Because"));
  }
  expect(await as("finn", voteStatistics, {})).toMatchObject({
    people: [
      { key: "cleo", votes: 3, approved: 2, rejected: 1, hasty: 1, medianMs: 61_000, slowMs: 120_000 },
      { key: "dev", votes: 1, returned: 1, medianMs: 600_000 },
    ],
    holds: [{ key: "unattended_limit", votes: 4, approved: 2 }],
  });
  expect((await as("cleo", voteStatistics, {})).code).toBe("wrong_role");
});

test("admins see a quorum that nobody can meet, and an agent cannot hold more than its cap", async () => {
  const { as, bot, cast, publish } = await openDesk({ settings: { maxHeldPerAgent: 1 } });
  await publish(
    `${PERMIT_ALL} @id("three") @hold("treasury:2 > approvers:1") forbid (principal, action, resource);`,
  );
  const { id } = await bot.pay("500.00 EUR");
  expect((await bot.pay("500.00 EUR")).code).toBe("too_many_held");
  expect(await as("ada", readUnreachable)).toMatchObject({ holds: ["three"], stuck: 1, examples: [{ id }] });
  await addPerson(cast, "eva", { name: "Eva" }, ["approver"], ["approvers"]);
  expect(await as("ada", readUnreachable)).toMatchObject({ holds: [], stuck: 0 });
});

test("the queue sorts by amount or by risk, and its pages meet each row once", async () => {
  const { as, bot } = await openDesk();
  const amounts = Array.from({ length: 52 }, (_unused, position) => `${200 + ((position * 7) % 13)}.00 EUR`);
  await Promise.all(amounts.map((amount) => bot.pay(amount)));
  async function all(sort) {
    const first = await as("cleo", listQueue, { sort });
    return [...first.rows, ...(await as("cleo", listQueue, { sort, cursor: first.next })).rows];
  }
  expect((await all("amount")).map((row) => row.amounts[0])).toEqual(amounts.toSorted().reverse());
  await bot.pay("300.00 EUR", { reference: "Twice" });
  const twin = await bot.pay("300.00 EUR", { reference: "Twice" });
  const byRisk = await all("risk");
  expect([byRisk[0].id, new Set(byRisk.map(({ id }) => id)).size]).toEqual([twin.id, 54]);
});

test("a row starts the business case, and warns of a freeze and of an account that holds too little", async () => {
  const { as, bot, cast, gateway } = await openDesk();
  const documents = [await uploadAs(gateway, bot, "An invoice")];
  await bot.pay("500.00 EUR", { case: { summary: "\n Rent for May.\nMore follows", documents } });
  const large = await bot.pay("700.00 EUR");
  await proposeBatchAs(
    gateway,
    bot,
    ["A", "B"].map((reference) => payment("main", "acme", "400.00 EUR", reference)),
  );
  await gateway.store.write(({ db }) =>
    db.sandboxAccount.updateMany({ where: { id: "main" }, data: { balanceMinor: "50000" } }),
  );
  expect((await as("cleo", listQueue, {})).rows).toMatchObject([
    { firstLine: "Rent for May.", documents: 1, cautions: [] },
    { firstLine: undefined, documents: 0, cautions: ["insufficient_funds"] },
    { kind: "batch", cautions: ["insufficient_funds"] },
  ]);
  orThrow(await cast.change({ kind: "freeze.set", scope: { of: "agent", id: "bot" } }));
  expect((await as("cleo", listQueue, {})).rows[0].cautions).toEqual(["agent_frozen"]);
  expect((await as("cleo", readDossier, large.id)).cautions).toEqual(["agent_frozen", "insufficient_funds"]);
});

test("a payment that was made quotes the rule that held it, as that rule read then", async () => {
  const { as, bot, cast, publish, settled } = await openDesk();
  const ruleSaying = (reason) =>
    `${PERMIT_ALL} @id("look") @reason("${reason}") @hold("approvers:1") forbid (principal, action, resource);`;
  await publish(ruleSaying("Month end"));
  const { id } = await bot.pay("5.00 EUR");
  orThrow(await cast.vote("cleo", id));
  await settled(id);
  await publish(ruleSaying("New supplier"));
  expect((await as("finn", readDossier, id)).holds).toMatchObject([
    { message: expect.stringContaining("Month end") },
  ]);
});
