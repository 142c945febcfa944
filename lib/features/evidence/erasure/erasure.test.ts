import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { fileKeyring } from "../../../adapters/keys/keyring";
import { proposeBatchAs, voteOnBatchAs } from "../../../demo/batches";
import { castOf } from "../../../demo/cast";
import { openDemo } from "../../../demo/open-demo";
import { payment } from "../../../demo/scripted-agent";
import { sampleAccount, setPayees } from "../../../demo/set-up";
import { readCopy, writeCopy } from "../../../demo/tampering/copy";
import { blockPayees, orderErasure } from "../../../demo/testing/erase";
import { MAIN_REALM, openDependencies } from "../../../engine/data-folder";
import { startDispatcher } from "../../../engine/dispatcher";
import { startTimers } from "../../../engine/timers";
import { orThrow } from "../../../kernel/refusal";
import { describeDatabases, temporaryFolder } from "../../../testing/databases";
import { DAY_MS } from "../../../testing/rig";
import { expectVerified } from "../../../testing/verified";
import { codesOf, playPayments, witnessedRig } from "../../../verify/testing/small-log";
import { storeDocument } from "../../intents/documents/store-document";
import { startRunner } from "../../plans/start-runner";
import { openGateway } from "../../realm/open-gateway";
import { staleProjections } from "../../upkeep/rebuild";
import { witnessRound } from "../witnessing";
import { sweepErasures, sweptErasures } from "./sweep";

const ACME = { of: "payee", id: "acme" };

/** Every byte of the database's files, live or not. */
async function storedBytes({ store }, folder) {
  if (store.dialect === "sqlite") {
    return Buffer.concat(
      readdirSync(folder).flatMap((name) =>
        name.startsWith("procura.db") && !name.endsWith("-shm") ? readFileSync(join(folder, name)) : [],
      ),
    );
  }
  await store.db.$executeRaw`CHECKPOINT`;
  const files = await store.db
    .$queryRaw`SELECT pg_read_binary_file(pg_relation_filepath(oid)) AS bytes FROM pg_class
    WHERE relkind IN ('r', 'i', 't') AND relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)`;
  return Buffer.concat(files.map(({ bytes }) => bytes));
}

async function foundIn(gateway, folder, texts) {
  const bytes = await storedBytes(gateway, folder);
  return texts.filter((text) => bytes.includes(text));
}

describeDatabases("erasure", (dialect) => {
  test("takes a payee's and a person's data out of the files, and the log still verifies", async () => {
    const rig = await witnessedRig({ dialect });
    const { gateway, cast, bot, folder } = rig;
    await playPayments(rig);
    const { digest } = orThrow(
      await storeDocument(gateway, { realm: "main", agent: "bot" }, [Buffer.from("A scanned invoice")]),
    );
    orThrow(await bot.pay("5.00 EUR", { reference: "Private reference", case: { documents: [digest] } }));
    orThrow(await bot.pay("6.00 EUR", { payee: "globex", reference: "For ACME  example gmbh" }));
    orThrow(
      await storeDocument(gateway, { realm: "main", agent: "bot" }, [
        Buffer.from('"Uncited note\\n\\u0041cme Example GmbH"'),
      ]),
    );
    orThrow(await bot.pay("7.00 EUR", { payee: "globex", reference: "Kept reference" }));
    const { iban } = JSON.parse(
      (await gateway.profile(gateway.peek().payees.get("acme").details)).replace(/^[^:]+:/, ""),
    ).account;
    const gone = [
      "Acme Example",
      iban,
      "Private reference",
      "A scanned invoice",
      "For ACME",
      "Uncited note",
      "Dev Specimen",
      "Not our invoice",
    ];
    const kept = ["Globex Example", "Kept reference", "Cleo Placeholder"];
    expect(await foundIn(gateway, folder, [...gone, ...kept])).toEqual([...gone, ...kept]);

    await blockPayees(cast, ["acme"]);
    orThrow(await cast.change({ kind: "person.suspend", id: "dev" }));
    for (const subject of [ACME, { of: "person", id: "dev" }]) orThrow(await orderErasure(cast, subject));
    // It is not done while an older snapshot keeps the old rows in the files.
    await (
      await rig.open()
    ).store.snapshot(async (db) => {
      await db.entry.count();
      await expect(sweepErasures(gateway)).rejects.toThrow("An older");
    });
    expect(await sweptErasures(gateway)).toEqual(new Set());
    // A sweep that fails part of the way is simply run again.
    vi.spyOn(gateway.store, "compact").mockRejectedValueOnce(new Error("The disk is full"));
    await expect(sweepErasures(gateway)).rejects.toThrow("The disk is full");
    await sweepErasures(gateway);

    expect(await foundIn(gateway, folder, [...gone, ...kept])).toEqual(kept);
    expect(await gateway.profile(gateway.peek().payees.get("acme").details)).toBeUndefined();
    expect(await staleProjections(gateway, folder)).toEqual([]);
    const bundle = await rig.bundle();
    const report = await rig.verify(bundle);
    expect(report.verdict).toBe("valid");
    expect(report.notes.filter((note) => note.includes("can no longer be checked"))).toHaveLength(2);
    expect(await bot.pay("8.00 EUR", { payee: "globex" })).toMatchObject({ status: "executed" });

    const copy = readCopy(bundle);
    delete copy.lines.findLast(({ entry }) => entry.type === "intent.decided").attachments;
    expect(codesOf(await rig.verify(writeCopy(copy)))).toEqual(["attachment_missing"]);
  });
});

test("erasure waits for a legal hold, for open work and for a second admin", async () => {
  const rig = await witnessedRig();
  const { gateway, cast, bot } = rig;
  const paid = await bot.pay("6.00 EUR", { payee: "globex", reference: "For Acme Example GmbH" });
  const refusal = async (...args) => (await orderErasure(cast, ...args)).code;
  expect(await refusal(ACME)).toBe("still_active");
  expect(await refusal({ of: "intent", id: paid.id })).toBe("payees_data");
  const held = await bot.pay("900.00 EUR", { payee: "globex", reference: "Acme Example GmbH again" });
  await blockPayees(cast, ["acme"]);
  expect(
    await cast.change({ kind: "attachments.erase", subject: ACME, before: gateway.peek().size }),
  ).toMatchObject({ code: "not_witnessed" });
  expect(await refusal(ACME)).toBe("intent_open");
  orThrow(await cast.vote("cleo", held.id, "reject", "No"));

  const hold = (kind, id, signers) => cast.change({ kind, subject: { of: "payee", id } }, [], signers);
  expect(await hold("hold.place", "acme", ["ada"])).toMatchObject({ made: true });
  expect(await refusal(ACME, { shared: false })).toBe("legal_hold");
  expect(await hold("hold.lift", "acme", ["ada"])).toMatchObject({ made: false });
  orThrow(await hold("hold.lift", "acme", ["ben"]));
  orThrow(await hold("hold.place", "globex"));
  expect(await refusal(ACME)).toBe("legal_hold");

  // Even listed by hand, an entry of a payee under hold keeps its attachments.
  const row = await rig.settled(paid.id);
  const order = {
    kind: "attachments.erase",
    subject: ACME,
    before: gateway.peek().evidence.witnessedSize,
    shared: [Number(row.entry)],
  };
  orThrow(await cast.change(order, [], ["ada"]));
  expect(await sweepErasures(gateway)).toBe(0);
  orThrow(await cast.change(order, [], ["ben"]));
  expect(await sweepErasures(gateway)).toBe(1);
  expect((await rig.settled(paid.id)).params).toContain("For Acme");
  await expectVerified(gateway);
});

test("an upload goes however it spells the name, and stays if a legal hold covers it", async () => {
  const { gateway, cast, bot } = await witnessedRig();
  const name = "Müller & Söhne Example";
  const account = sampleAccount(7);
  await setPayees(cast, [{ id: "sons", name, account }]);
  const upload = async (text, encoding) =>
    orThrow(await storeDocument(gateway, { realm: "main", agent: "bot" }, [Buffer.from(text, encoding)]))
      .digest;
  await upload(name, "latin1");
  await upload(`\uFEFF${name}`, "utf16le");
  await upload(name.normalize("NFD"));
  await upload("<Nm>M&#252;ller &amp; S&#xF6;hne Example</Nm>");
  await upload(account.iban.replace(/.{4}/g, "$&\u00A0"));

  const citedByBoth = await upload("A scan");
  const citedByHeld = await upload(`A letter from ${name}`);
  const namingHeld = await upload("A letter from Globex Example B.V.");
  orThrow(await bot.pay("5.00 EUR", { payee: "sons", case: { documents: [citedByBoth, namingHeld] } }));
  orThrow(await bot.pay("6.00 EUR", { payee: "globex", case: { documents: [citedByBoth, citedByHeld] } }));
  orThrow(await cast.change({ kind: "hold.place", subject: { of: "payee", id: "globex" } }));
  await blockPayees(cast, ["sons"]);
  orThrow(await orderErasure(cast, { of: "payee", id: "sons" }));
  await sweepErasures(gateway);
  const left = (await gateway.store.db.document.findMany()).map(({ digest }) => digest);
  expect(left.sort()).toEqual([citedByBoth, citedByHeld, namingHeld].sort());
});

test("the signed request behind a line that is still open cannot be erased", async () => {
  const { gateway, cast, bot } = await witnessedRig();
  const lines = ["acme", "globex"].map((payee) =>
    payment("main", payee, "5.00 EUR", "For Acme Example GmbH"),
  );
  const batch = await proposeBatchAs(gateway, bot, lines);
  const { index } = gateway.peek().batches.get(batch.id);
  const subject = { of: "intent", id: batch.id };
  expect((await orderErasure(cast, subject)).code).toBe("intent_open");
  await blockPayees(cast, ["acme"]);
  await witnessRound(gateway);
  const before = gateway.peek().evidence.witnessedSize;
  const order = { kind: "attachments.erase", subject: ACME, before, shared: [index] };
  expect((await cast.change(order)).code).toBe("intent_open");

  orThrow(await voteOnBatchAs(cast, "cleo", batch.id, { decision: "reject", reason: "No" }));
  orThrow(await orderErasure(cast, subject));
  expect(await sweepErasures(gateway)).toBeGreaterThan(0);
  await expectVerified(gateway);
});

test("outside a plan's code, no table of the sample bank keeps the name or the account number of anybody who was erased", async () => {
  const folder = temporaryFolder();
  const dependencies = await openDependencies(folder, "");
  onTestFinished(() => dependencies.store.close());
  await (await openDemo(dependencies, folder, false)).gateway.close();
  // By then nothing waits any more.
  const later = Date.now() + 60 * DAY_MS;
  const gateway = await openGateway(
    { ...dependencies, clock: { wall: () => later, elapsed: () => later } },
    MAIN_REALM,
    [startDispatcher, startRunner, startTimers],
  );
  onTestFinished(() => gateway.close());
  const cast = castOf(gateway, ["ada", "ben"], fileKeyring(join(folder, "demo-people")).ensure);
  const { payees, people, evidence } = gateway.peek();
  await blockPayees(cast, [...payees.keys()]);
  await vi.waitFor(
    () => expect([...gateway.peek().intents.keys(), ...gateway.peek().plans.keys()]).toEqual([]),
    30_000,
  );
  for (const { subject } of [...evidence.legalHolds.values()])
    orThrow(await cast.change({ kind: "hold.lift", subject }));
  const staff = [...people.keys()].filter((id) => !cast.admins.includes(id));
  for (const id of staff) orThrow(await cast.change({ kind: "person.suspend", id }));

  const profiles = await dependencies.store.db.profile.findMany({
    where: { kind: { not: "account" }, id: { notIn: cast.admins } },
  });
  const texts = profiles.flatMap(({ content }) =>
    [...content.matchAll(/"(?:name|iban|email)":"([^"]+)"/g)].map(([, text]) => text),
  );
  expect(texts.length).toBeGreaterThan(40);
  expect(await foundIn(gateway, folder, texts)).toEqual(texts);
  for (const id of payees.keys()) orThrow(await orderErasure(cast, { of: "payee", id }));
  for (const id of staff) orThrow(await orderErasure(cast, { of: "person", id }));
  await sweepErasures(gateway);

  // One plan has a name written into its code. Code is an object: decisions rest on it, so it stays.
  const code = (await dependencies.store.db.entry.findMany()).map(({ objects }) => objects).join();
  expect(texts.filter((text) => code.includes(text))).toEqual(["Paperclip Supplies GmbH"]);
  expect(await foundIn(gateway, folder, texts)).toEqual(["Paperclip Supplies GmbH"]);
  expect(await staleProjections(gateway, folder)).toEqual([]);
  await expectVerified(gateway);
});
