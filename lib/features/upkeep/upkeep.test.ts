import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { fileKeyring } from "../../adapters/keys/keyring";
import { differingTables } from "../../adapters/store/copy-tables";
import { readHead } from "../../adapters/store/entries";
import { allTables } from "../../adapters/store/tables";
import { openDemo } from "../../demo/open-demo";
import { openDependencies } from "../../engine/data-folder";
import { spendOf } from "../../engine/dispatch/spend";
import { orderOf } from "../../engine/order";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases, emptyDatabase, temporaryFolder } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { openBankRig } from "../bank/testing/bank-rig";
import { localWitnessing } from "../evidence/local-witness";
import { witnessRound } from "../evidence/witnessing";
import { callerOfSession, startSession } from "../people/sessions";
import { openGateway } from "../realm/open-gateway";
import { backUp } from "./backup";
import { moveToPostgres } from "./move";
import { rebuildProjections, staleProjections, withReplayed } from "./rebuild";
import { restore } from "./restore";

const newPath = () => join(temporaryFolder(), "new");

async function partsOn(folder, database) {
  const dependencies = await openDependencies(folder, database);
  onTestFinished(dependencies.store.close);
  return { ...dependencies, log: pino({ level: "silent" }) };
}

async function serving(folder, database) {
  const gateway = await openGateway(await partsOn(folder, database), "main");
  onTestFinished(gateway.close);
  return gateway;
}

/** A realm that has paid once, and that its local witness has cosigned. */
async function witnessedRig(dialect) {
  const rig = await openRig({ dialect });
  orThrow(await rig.cast.change({ kind: "witnessing.set", ...localWitnessing(rig.gateway) }));
  const bot = await rig.agent();
  const pay = async (options) => {
    const { id } = await bot.pay("80.00 EUR", options);
    await rig.settled(id);
    await witnessRound(rig.gateway);
    return id;
  };
  return { ...rig, bot, pay, paid: await pay({ jti: "first", reference: "FIRST" }) };
}

/** A data folder whose database is gone. The witness's memory has survived. */
function afterLoss({ folder }) {
  const survivor = newPath();
  cpSync(folder, survivor, { recursive: true, filter: (path) => !path.includes("procura.db") });
  return survivor;
}

describeDatabases("a backup", (dialect) => {
  test("that lacks nothing carries on: what was paid is not paid again, and sessions end", async () => {
    const rig = await witnessedRig(dialect);
    const session = await startSession(rig.gateway, "ada");
    const [backup, folder, database] = [newPath(), afterLoss(rig), await emptyDatabase(dialect)];
    await backUp(rig.gateway, rig.folder, backup);
    for (const path of [backup, join(backup, "backup.db")]) expect(statSync(path).mode & 0o077).toBe(0);
    expect(readdirSync(backup).sort()).toEqual(["backup.db", "backup.json", "keys", "trust.json"]);

    const { logs } = await restore(backup, folder, { database });
    expect(logs[0].witnesses).toMatchObject([{ standing: "agrees" }]);
    const gateway = await serving(folder, database);
    const bot = rig.bot.via(gateway);
    expect(await bot.pay("80.00 EUR", { jti: "first", reference: "FIRST" })).toMatchObject({ id: rig.paid });
    expect(await bot.pay("5.00 EUR")).toMatchObject({ status: "executed" });
    expect(await callerOfSession(gateway, session)).toBeUndefined();
    await expectVerified(gateway);
  });

  test("that lacks a witnessed payment authorizes nothing", async () => {
    const rig = await witnessedRig(dialect);
    const backup = newPath();
    await backUp(rig.gateway, rig.folder, backup);
    await rig.pay();
    const [folder, database] = [afterLoss(rig), await emptyDatabase(dialect)];
    const { logs } = await restore(backup, folder, { database });
    expect(logs[0].witnesses).toMatchObject([{ standing: "ahead" }]);
    expect(await rig.bot.via(await serving(folder, database)).pay("5.00 EUR")).toMatchObject({
      code: "log_diverged",
    });
  });

  test("sends the bank nothing that it may have had since", async () => {
    const rig = await openBankRig({ dialect, calendar: { timeZone: "UTC", weekend: [] }, services: [] });
    const { gateway } = rig;
    const references = ["FILED", "UNFILED"];
    await Promise.all(references.map((reference) => rig.bot.pay("1.00 EUR", { reference })));
    const orders = await Promise.all(
      [...gateway.peek().intents.values()].map((one) => orderOf(gateway, one)),
    );
    for (const intent of gateway.peek().intents.values())
      orThrow(await gateway.submit(spendOf(gateway, gateway.peek(), intent)));
    expect(await gateway.connector("bank").fault()).toBeUndefined();
    const { result } = await gateway.connector("bank").execute(orders[0]);
    const [backup, folder, database] = [newPath(), newPath(), await emptyDatabase(dialect)];
    await backUp(gateway, rig.folder, backup);

    const { withheld } = await restore(backup, folder, { database, unchecked: true });
    expect(withheld).toEqual([join(backup, "bank/main/bank/outbox", `${result.messageId}.xml`)]);
    const restored = await openGateway(await partsOn(folder, database), "main", []);
    expect(await restored.connector("bank").fault()).toBeUndefined();
    const answers = await Promise.all(orders.map((order) => restored.connector("bank").execute(order)));
    expect(answers.map(({ status }) => status)).toEqual(["unknown", "unknown"]);
    expect(readdirSync(join(folder, "bank/main/bank/outbox"))).toEqual([]);
    await restored.close();
  });

  test("taken while payments are made is one moment of the whole database", async () => {
    const rig = await witnessedRig(dialect);
    const [backup, folder] = [newPath(), newPath()];
    let busy = true;
    const paying = (async () => {
      while (busy) await rig.bot.pay("0.01 EUR");
    })();
    await backUp(rig.gateway, rig.folder, backup).finally(() => (busy = false));
    await paying;
    await restore(backup, folder, { database: "", unchecked: true });
    expect(await staleProjections(await partsOn(folder, ""), folder)).toEqual([]);
  });

  test("is not restored over a realm, when damaged, or with no witness to ask", async () => {
    const rig = await witnessedRig(dialect);
    const [backup, keyless, database] = [newPath(), newPath(), await emptyDatabase(dialect)];
    await backUp(rig.gateway, rig.folder, backup);
    await backUp(rig.gateway, rig.folder, keyless, false);
    await expect(backUp(rig.gateway, rig.folder, backup)).rejects.toThrow("already exists");
    await expect(backUp(rig.gateway, rig.folder, join(rig.folder, "copy"))).rejects.toThrow("outside");

    await expect(restore(backup, rig.folder, rig)).rejects.toThrow("already holds a realm");
    await expect(restore(backup, newPath(), { database })).rejects.toThrow("No witness can say");
    await expect(restore(backup, backup, { database })).rejects.toThrow("is a backup");
    const foreign = newPath();
    fileKeyring(join(foreign, "keys")).ensure("log");
    await expect(restore(backup, foreign, { database })).rejects.toThrow("another realm's keys");
    await expect(restore(keyless, newPath(), { database })).rejects.toThrow("without keys");
    appendFileSync(join(backup, "backup.db"), "x");
    await expect(restore(backup, afterLoss(rig), { database })).rejects.toThrow("damaged");
    rmSync(join(backup, "backup.json"));
    await expect(restore(backup, afterLoss(rig), { database })).rejects.toThrow("not a finished backup");
    await restore(keyless, afterLoss(rig), { database });
  });
});

describeDatabases("rebuilding", (dialect) => {
  test("repairs edited, missing and invented rows, and refuses an edited log", async () => {
    const { gateway, folder, bot, paid } = await witnessedRig(dialect);
    const { store } = gateway;
    await store.write(async ({ db }) => {
      await db.intent.update({ where: { id: paid }, data: { status: "denied" } });
      await db.profile.deleteMany({ where: { id: "acme" } });
      await db.memo.create({ data: { realm: "main", key: "invented", value: "{}" } });
    });
    expect(await staleProjections(gateway, folder)).toEqual(["Intent", "Memo", "Profile"]);
    expect(await rebuildProjections(gateway, folder)).toEqual(["Intent", "Memo", "Profile"]);
    expect(await staleProjections(gateway, folder)).toEqual([]);
    expect(await bot.pay("80.00 EUR", { jti: "first", reference: "FIRST" })).toMatchObject({
      status: "executed",
    });

    await store.write(
      ({ db }) => db.$executeRaw`UPDATE "Entry" SET "leaf" = replace("leaf", '80.00 EUR', '10.00 EUR')`,
    );
    await expect(rebuildProjections(gateway, folder)).rejects.toThrow("edited or damaged");
    await expect(backUp(gateway, folder, newPath())).rejects.toThrow("edited or damaged");
    expect((await store.db.intent.findUnique({ where: { id: paid } })).amountMinor).toBe(8000n);
  });
});

// The sample bank uses every feature, so these two cover whatever tables there are.
async function seededBank() {
  const folder = temporaryFolder();
  const dependencies = await partsOn(folder, "");
  await (await openDemo(dependencies, folder, false)).gateway.close();
  return { folder, dependencies };
}

test("the sample bank's log projects to exactly its projections, and every such table is marked as one", async () => {
  const { folder, dependencies } = await seededBank();
  const { store } = dependencies;
  const differing = await withReplayed(dependencies, folder, store.db, (replayed) =>
    differingTables(replayed, store, allTables()),
  );
  for (const { name, projection } of allTables()) {
    const filled = (await store.db.$queryRawUnsafe(`SELECT 1 FROM "${name}" LIMIT 1`)).length > 0;
    if (filled) expect.soft(!differing.includes(name), `${name} is made by the log alone`).toBe(projection);
  }
});

test.skipIf(!process.env.TEST_DATABASE_URL)(
  "the sample bank moves to PostgreSQL with the same log",
  async () => {
    const { folder, dependencies } = await seededBank();
    const head = await readHead(dependencies.store.db, "main");
    const database = await emptyDatabase("postgresql");
    const target = await partsOn(folder, database);
    await expect(moveToPostgres(target, folder)).rejects.toThrow("Stop the server");
    await dependencies.store.close();
    expect(await moveToPostgres(target, folder)).toEqual([{ realm: "main", size: head.size }]);
    expect(await readHead(target.store.db, "main")).toEqual(head);
    expect(existsSync(join(folder, "procura.db"))).toBe(false);
    await expectVerified(await serving(folder, database));
  },
);
