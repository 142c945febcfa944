import { text } from "node:stream/consumers";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { startDispatcher } from "../../engine/dispatcher";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS } from "../../testing/rig";
import { codesOf, playPayments, witnessedRig } from "../../verify/testing/small-log";
import { csvRows } from "../reports/csv";
import { browseLog } from "./browse-log";
import { exportAs, parseExport } from "./export";
import { entryReceipt } from "./receipts";
import { startWitnessing } from "./witnessing";

async function exporting(dialect) {
  const rig = await witnessedRig({ dialect, services: [startWitnessing, startDispatcher] });
  const exported = async (query) =>
    text(orThrow(await exportAs(rig.gateway, rig.cast.caller("finn"), query)).text);
  return { ...rig, exported };
}

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

describeDatabases("evidence", (dialect) => {
  test("an export made during writes verifies, and is itself logged", async () => {
    const { bot, exported, verify, gateway, cast } = await exporting(dialect);
    let paying = true;
    const payments = (async () => {
      while (paying) await bot.pay("0.01 EUR");
    })();
    const bundle = await exported({}).finally(() => (paying = false));
    await payments;
    expect(await verify(bundle)).toMatchObject({ verdict: "valid" });
    expect(bundle).toContain(
      JSON.stringify('{"form":"bundle","kind":"log.export","person":"finn"}').slice(1, -1),
    );
    expect(await exportAs(gateway, cast.caller("cleo"), {})).toMatchObject({ refused: "forbidden" });
  });

  test("the log is searched by event, person, intent and day, a page at a time", async () => {
    const rig = await witnessedRig({ dialect });
    const { approved } = await playPayments(rig);
    const browse = async (query) => orThrow(await browseLog(rig.gateway, rig.cast.caller("finn"), query));
    const types = async (query) => (await browse(query)).entries.map(({ leaf }) => JSON.parse(leaf).type);
    expect(await types({ type: "intent.voted" })).toHaveLength(2);
    expect(await types({ person: "cleo" })).toEqual(["intent.voted"]);
    expect(await types({ intent: approved.id })).toEqual([
      "intent.decided",
      "intent.voted",
      "token.minted",
      "token.spent",
      "intent.settled",
    ]);

    rig.clock.now += DAY_MS;
    for (let count = 0; count < 60; count++) await rig.bot.pay("20000.00 EUR");
    const first = await browse({ from: dayOf(rig.clock.now) });
    const second = await browse({ from: dayOf(rig.clock.now), cursor: first.next });
    expect([first.entries.length, second.entries.length, second.next]).toEqual([50, 10, undefined]);

    const [vote] = (await browse({ person: "cleo" })).entries;
    await rig.bundle();
    expect(
      codesOf(
        await rig.verify(orThrow(await entryReceipt(rig.gateway, rig.cast.caller("cleo"), `${vote.index}`))),
      ),
    ).toEqual(["partial_bundle"]);
    expect(await entryReceipt(rig.gateway, rig.cast.caller("dev"), `${vote.index}`)).toMatchObject({
      refused: "forbidden",
    });
  });
});

test("the spreadsheet, the feed and the pack agree with the log, and keep text", async () => {
  const rig = await exporting("sqlite");
  await playPayments(rig);
  const firstDay = dayOf(rig.clock.now);
  await rig.bundle();
  rig.clock.now += DAY_MS;
  await setPayees(rig.cast, [{ id: "odd", name: "=cmd|<script>", account: sampleAccount(9) }]);
  orThrow(await rig.bot.pay("5.00 EUR", { payee: "odd", reference: "@SUM(A1);=1<b>" }));
  orThrow(await rig.cast.change({ kind: "person.suspend", id: "dev" }));

  const rows = Papa.parse(await rig.exported({ form: "csv" }), { header: true, skipEmptyLines: true }).data;
  expect(rows.map(({ amount, status }) => `${amount} ${status}`)).toEqual([
    "80.00 executed",
    "900.00 executed",
    "700.00 rejected",
    "20000.00 denied",
    "5.00 executed",
  ]);
  expect(rows.map(({ approvers }) => approvers)).toEqual(["", "cleo", "", "", ""]);
  expect(rows.map(({ held_for }) => held_for !== "")).toEqual([false, true, true, false, false]);
  expect(rows[4]).toMatchObject({ payee_name: "'=cmd|<script>", reference: "'@SUM(A1);'=1<b>" });

  const events = async (after) =>
    (await rig.exported({ form: "feed", after }))
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  const all = await events(0);
  expect(all.map(({ index }) => index)).toEqual([...all.keys()]);
  expect((await events(all[9].next))[0]).toEqual(all[10]);
  const { size } = rig.gateway.peek();
  expect((await events(all[9].next)).map(({ command }) => command)).toContainEqual({
    kind: "log.export",
    form: "feed",
    after: 10,
    person: "finn",
  });
  expect((await events(size)).filter(({ command }) => command.after === size)).toEqual([]);
  expect(JSON.stringify(all)).not.toMatch(/Example|SUM/);

  const words = (html) => html.replace(/<[^>]+>/g, " ").replace(/\s+/g, " ");
  const pack = words(await rig.exported({ form: "pack", to: firstDay, seed: "mine" }));
  expect(pack).toContain("denied 1 20,000.00 EUR executed 2 980.00 EUR rejected 1 700.00 EUR");
  expect(pack).toMatch(/grant\.issued grant \w+ to bot Ada Example, Ben Sample/);
  expect(pack).toMatch(
    new RegExp(`Dev Specimen \\(dev\\) Role approver ${firstDay} \\S+ ${dayOf(rig.clock.now)}`),
  );
  expect(pack).not.toContain("person.suspended");
  const whole = await rig.exported({ form: "pack" });
  expect(whole).not.toMatch(/<script|<b>/);
  const receipt = Buffer.from(/base64,([^"]+)/.exec(whole)[1], "base64").toString();
  expect(codesOf(await rig.verify(receipt))).toEqual(["partial_bundle"]);
});

test("no cell starts a formula, whichever separator the spreadsheet splits at", () => {
  const cells = [
    "=1",
    "+1",
    "-1",
    "@a",
    " =1",
    "\t=1",
    "\r=1",
    '"=1',
    "a;=1",
    "a\n=1",
    "＝1",
    `${" ".repeat(50)}=1`,
  ];
  for (const piece of csvRows([cells]).split(/[,;\t\r\n]/))
    expect(piece.replace(/^[\s"]+/, "")).not.toMatch(/^[=+\-@＝]/);
  for (const plain of ["INV 12, -5% discount", "a,=1", "Net; -5% discount", `${" ".repeat(50)}1`])
    expect(Papa.parse(csvRows([[plain]]), { delimiter: "," }).data[0]).toEqual([plain]);
  expect(csvRows([["INV-1", "a@b.example", 12]])).toBe("INV-1,a@b.example,12\r\n");
});

test("a request that could mean two things is refused at its field", () => {
  const field = (query) => parseExport(query).field;
  expect(field({ from: "01/02/2027" })).toBe("from");
  expect(field({ from: "2027-02-01T10:00:00" })).toBe("from");
  expect(field({ from: "2027-02-02", to: "2027-02-01" })).toBe("to");
  expect(field({ form: "csv", after: "5" })).toBe("after");
  expect(parseExport({ from: "2027-02-01", to: "2027-02-01" }).part).toEqual({
    of: "period",
    from: Date.UTC(2027, 1, 1),
    to: Date.UTC(2027, 1, 2),
  });
});
