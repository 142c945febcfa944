import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { BLOCK_ENTRIES } from "../../adapters/store/blocks";
import { readEntry } from "../../adapters/store/entries";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { sampleAccount } from "../../demo/set-up";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { forgetEntry } from "../evidence/erasure/forget";
import { listQueue } from "../queue/list-queue";
import { exportView } from "./export-view";
import { readMoney } from "./periods";
import { searchAll } from "./search-all";
import { searchIntents } from "./search-intents";
import { summarize } from "./summaries";

const listOf = async ({ gateway, cast }, query) =>
  orThrow(await searchIntents(gateway, cast.caller("finn"), query));
const idsIn = (rig) => async (query) => (await listOf(rig, query)).intents.map(({ id }) => id);

/** Comments are the cheapest entries. */
async function finishBlock({ gateway }, intent) {
  const note = attach(gateway.crypto, "salt-of-sixteen-characters", "Seen.");
  const one = {
    command: { kind: "intent.comment", intent, by: "cleo", note: note.digest },
    attachments: contentsOf(note),
  };
  orThrow(await gateway.submit({ ...one, sequel: Array(BLOCK_ENTRIES - gateway.peek().size).fill(one) }));
}

describeDatabases("the list of intents", (dialect) => {
  test("finds, sorts and adds up the same with summaries as without, and follows later changes", async () => {
    const rig = await openRig({ dialect });
    const { gateway, cast } = rig;
    const [bot, ids] = [await rig.agent(), idsIn(rig)];
    const rare = await bot.pay("12.00 EUR", { reference: "Счёт 2027/17", payee: "globex" });
    const long = await bot.pay("2.00 EUR", { reference: `${"Lorem ".repeat(20)}order 4711-X` });
    const held = await bot.pay("500.00 EUR");
    const denied = await bot.pay("20000.00 EUR");
    await Promise.all(Array.from({ length: 55 }, () => bot.pay("1.00 EUR")));
    await finishBlock(rig, denied.id);
    const late = await bot.pay("3.00 EUR", { reference: "LATE-1" });

    for (const isSummarized of [false, true]) {
      if (isSummarized) await summarize(gateway);
      expect(await gateway.store.db.blockSummary.count()).toBe(isSummarized ? 2 : 0);
      for (const q of ["счёт-2027", "ЁТ2027", "2027/17", rare.id.slice(0, 9).toUpperCase(), "lobex"])
        expect(await ids({ q }), q).toEqual([rare.id]);
      expect(await ids({ q: "4711 x" })).toEqual([long.id]);
      for (const q of ["%", "_", "REF-9999"]) expect(await ids({ q }), q).toEqual([]);
      expect(await ids({ q: "ref", min: "2.00" })).toEqual([denied.id, held.id]);
      expect(await ids({ min: "3.00", max: "100", grant: bot.grant })).toEqual([late.id, rare.id]);
      expect([await ids({ status: "paid" }), await ids({ status: "play", min: "10" })]).toEqual([
        [],
        [rare.id],
      ]);
      expect(await ids({ rule: "unattended_limit" })).toEqual([held.id]);
      expect(await ids({ status: "stopped", agent: "bot" })).toEqual([denied.id]);
      expect((await ids({ sort: "largest" })).slice(0, 4)).toEqual([denied.id, held.id, rare.id, late.id]);
      for (const sort of ["newest", "oldest", "smallest", "riskiest"]) {
        const first = await listOf(rig, { sort });
        const all = [...first.intents.map(({ id }) => id), ...(await ids({ sort, cursor: first.next }))];
        expect([all.length, new Set(all).size], sort).toEqual([60, 60]);
      }
      expect((await listOf(rig, {})).figures).toMatchObject({
        count: 60,
        paid: { count: 0 },
        play: { count: 58, totals: ["72.00 EUR"] },
        open: { count: 1, totals: ["500.00 EUR"] },
        stopped: { count: 1, totals: ["20000.00 EUR"] },
        askedShare: 1 / 60,
      });
    }

    orThrow(await cast.vote("cleo", held.id));
    await rig.settled(held.id);
    expect((await listOf(rig, {})).figures).toMatchObject({
      play: { totals: ["572.00 EUR"] },
      open: { count: 0 },
      asked: { count: 1 },
    });
    const { store, id: realm } = gateway;
    const decided = JSON.parse(
      (await readEntry(store.db, realm, Number((await rig.settled(long.id)).entry))).leaf,
    );
    await store.write(({ db }) => forgetEntry(db, realm, decided, new Set([decided.command.action.digest])));
    expect(JSON.stringify(await gateway.store.db.blockSummary.findMany())).not.toContain("4711X");
    expect(await ids({ q: "4711 x" })).toEqual([]);
  }, 60_000);

  test("counts a batch as the queue does, and finds its lines by who voted", async () => {
    const rig = await openRig({ dialect });
    const { gateway, cast } = rig;
    const [bot, ids] = [await rig.agent(), idsIn(rig)];
    const single = await bot.pay("500.00 EUR");
    const lines = ["acme", "globex"].map((payee) => payment("main", payee, "150.00 EUR", "RUN-1"));
    const batch = orThrow(await proposeBatchAs(gateway, bot, lines));
    await bot.pay("1.00 EUR");
    const { held } = await readMoney(gateway, cast.caller("finn"), {}, 7);
    expect(held).toMatchObject({ count: 2, intents: 1, batches: 1, lines: 2, totals: ["800.00 EUR"] });
    expect((await listQueue(gateway, cast.caller("cleo"), {})).counts.all).toBe(held.count);

    orThrow(await voteOnBatchAs(cast, "cleo", batch.id));
    orThrow(await cast.vote("dev", single.id, "reject", "No."));
    expect(await ids({ person: "cleo" })).toEqual(batch.lines.map(({ id }) => id).toReversed());
    expect(await ids({ person: "dev" })).toEqual([single.id]);
    expect(await ids({ person: "ada" })).toEqual([]);

    const search = async (person, text) => orThrow(await searchAll(gateway, cast.caller(person), text));
    const kinds = async (person, text) =>
      (await search(person, text)).found.map(({ kind, id }) => `${kind} ${id}`);
    const spaced = sampleAccount(3, "NL").iban.toLowerCase().replace(/.{4}/g, "$& ");
    expect(await kinds("cleo", spaced)).toEqual(["payee globex"]);
    expect(await kinds("cleo", batch.id.slice(0, 8))).toEqual([`batch ${batch.id}`]);
    expect([await kinds("ada", "BOT"), await kinds("cleo", "BOT")]).toEqual([["agent bot"], []]);
    expect((await search("cleo", "un-1")).intents).toHaveLength(2);
  });
});

test("a period has times of day in a zone, and includes its last day and minute", async () => {
  const rig = await openRig({ start: Date.parse("2027-03-01T22:30:30Z") });
  const [bot, ids] = [await rig.agent(), idsIn(rig)];
  const first = await bot.pay("1.00 EUR");
  await rig.advance(3_600_000);
  const second = await bot.pay("2.00 EUR");
  const zone = "Europe/Berlin";
  expect(await ids({ to: "2027-03-01" })).toEqual([second.id, first.id]);
  expect(await ids({ to: "2027-03-01", zone })).toEqual([first.id]);
  expect(await ids({ to: "2027-03-01", toTime: "23:30", zone })).toEqual([first.id]);
  expect(await ids({ from: "2027-03-01", fromTime: "23:31", zone })).toEqual([second.id]);
  expect(await ids({ from: "2027-03-02T00:30:00+01:00" })).toEqual([second.id]);
  for (const bad of [
    { zone: "Mars/Olympus" },
    { from: "2027-02-30" },
    { toTime: "10:00" },
    { from: "2027-03-02", to: "2027-03-01" },
  ])
    expect(await searchIntents(rig.gateway, rig.cast.caller("finn"), bad)).toMatchObject({
      refused: "invalid",
    });

  const exported = (view) => exportView(rig.gateway, rig.cast.caller("finn"), view);
  const csv = await text(await exported({ from: "2027-03-02", zone }));
  expect([csv.includes(second.id), csv.includes(first.id)]).toEqual([true, false]);
  expect(await exported({ by: "payee" })).toContain("acme,EUR,executed,play,2,3.00");
});

test("SQLite takes the index that fits a filter, not the one that spans the realm", async () => {
  const { db } = (await openRig()).gateway.store;
  for (const column of ["status", "agent", "payee"]) {
    const [{ detail }] = await db.$queryRawUnsafe(`EXPLAIN QUERY PLAN SELECT * FROM "Intent"
      WHERE "realm" = 'main' AND "${column}" = 'x' AND "entry" >= 0 AND "entry" < 9 ORDER BY "entry" DESC LIMIT 51`);
    expect(detail).toContain(`Intent_realm_${column}_entry_idx`);
  }
});
