import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { describeDatabases, emptyDatabase, temporaryFolder } from "../../testing/databases";
import { bulk } from "./bulk";
import { lookUps } from "./look-ups";
import { openStore } from "./open-store";

const ADD_MEMOS = `INSERT INTO "Memo" ("realm", "key", "value") VALUES ?`;
const memo = (key) => ({ realm: "r", key, value: "v" });

describeDatabases("a transaction", (dialect) => {
  async function open() {
    const location = (await emptyDatabase(dialect)) || join(temporaryFolder(), "test.db");
    const store = await openStore(location);
    onTestFinished(store.close);
    const add = (db, ...keys) =>
      bulk(store, db).send(
        ADD_MEMOS,
        keys.map((key) => ["r", key, "v"]),
      );
    const keys = async (db = store.db) => (await db.memo.findMany()).map(({ key }) => key).sort();
    return { location, store, add, keys };
  }

  test("takes raw statements and Prisma's in order, and shows them to nobody else before it commits", async () => {
    const { store, add, keys } = await open();
    await store.write(async ({ db }) => {
      add(db, "a");
      await db.memo.create({ data: memo("b") });
      add(db, "c");
      expect([await keys(db), await keys()]).toEqual([["a", "b", "c"], []]);
    });
    expect(await keys()).toEqual(["a", "b", "c"]);
  });

  test.each([
    ["a statement that nobody waits for fails", (db, add) => add(db, "a")],
    ["one fails before Prisma's", (db, add) => (add(db, "a"), db.memo.create({ data: memo("c") }))],
    ["one of Prisma's fails", (db) => db.memo.create({ data: memo("a") })],
    ["its work throws", () => Promise.reject(new Error("unique in its way"))],
  ])("writes nothing and gives the cause if %s", async (_name, fail) => {
    const { store, add, keys } = await open();
    const failed = store.write(async ({ db }) => {
      add(db, "a", "b");
      await fail(db, add);
    });
    await expect(failed).rejects.toThrow(/unique/i);
    await store.write(async ({ db }) => add(db, "z"));
    expect(await keys()).toEqual(["z"]);
  });

  test("refuses statements once it has ended, and nothing is written outside one", async () => {
    const { store, keys } = await open();
    const kept = [];
    await store.write(async ({ db }) => void kept.push(db, bulk(store, db)));
    await store.write(async ({ db }) => void kept.push(db, await keys(db)));
    const [unused, sql, used] = kept;
    await store.write(async () => {
      await expect(sql.run(ADD_MEMOS, [["r", "a", "v"]])).rejects.toThrow("already ended");
      for (const db of [unused, used]) await expect(db.memo.create({ data: memo("b") })).rejects.toThrow();
    });
    await expect(store.db.memo.createMany({ data: [memo("c")] })).rejects.toThrow(/read-?only/);
    expect(await keys()).toEqual([]);
  });

  test("stores every kind of cell as it was given", async () => {
    const { store } = await open();
    const texts = ["", "NULL", '{"a":"\\"b\\\\"}', "$1 VALUES ? $&", "é 😀 ,{}\n", "x".repeat(100_000)];
    const entries = texts.map((leaf, index) => ({
      realm: "r",
      index: 2n ** 53n - BigInt(index + 1),
      leaf,
      objects: null,
      attachments: index % 2 ? leaf : null,
    }));
    const content = Uint8Array.from({ length: 512 }, (_unused, byte) => byte).subarray(3);
    const snapshot = { realm: "r", size: 7n, content, signature: "s" };
    const proposals = [true, false].map((open) => ({
      intent: `${open}`,
      realm: "r",
      time: 1n,
      account: "",
      open,
    }));
    await store.write(async ({ db }) => {
      for (const [table, rows] of Object.entries({
        Entry: entries,
        Snapshot: [snapshot],
        PayeeProposal: proposals,
      })) {
        const columns = Object.keys(rows[0]).join('", "');
        bulk(store, db).send(`INSERT INTO "${table}" ("${columns}") VALUES ?`, rows.map(Object.values));
      }
    });
    expect(await store.db.entry.findMany({ orderBy: { index: "desc" } })).toEqual(entries);
    expect(await store.db.snapshot.findMany()).toEqual([snapshot]);
    expect(await store.db.payeeProposal.findMany({ orderBy: { open: "desc" } })).toEqual(proposals);
  });

  test("look-ups that share a query each get their own row, in their own realm", async () => {
    const { store } = await open();
    const names = Array.from({ length: 1200 }, (_unused, number) => `key ${number}`);
    const rows = [...names.map((key) => ["r", key, `of ${key}`]), ["other", "theirs", "v"]];
    await store.write(({ db }) => bulk(store, db).run(ADD_MEMOS, rows));
    const valueOf = lookUps(store, "r", { table: "Memo", key: "key", value: "value" });
    expect(await Promise.all(["theirs", names[5], ...names].map(valueOf))).toEqual([
      undefined,
      ...[names[5], ...names].map((key) => `of ${key}`),
    ]);
  });

  test("is not needed for the reads that Prisma runs in one of its own", async () => {
    const { store, add } = await open();
    await store.write(async ({ db }) => add(db, "a", "b"));
    const { memo: memos } = store.db;
    const byKey = (key) => ({ where: { realm_key: { realm: "r", key } } });
    const together = await Promise.all([memos.findUnique(byKey("a")), memos.findUniqueOrThrow(byKey("b"))]);
    expect(together).toEqual([memo("a"), memo("b")]);
    const tooManyForOneStatement = ["a", ...Array.from({ length: 33_000 }, (_unused, number) => `${number}`)];
    expect(await memos.findMany({ where: { key: { in: tooManyForOneStatement } } })).toEqual([memo("a")]);
  });

  if (dialect !== "postgresql") return;

  test("keeps its settings beside those in the database's URL", async () => {
    const url = new URL(await emptyDatabase(dialect));
    url.searchParams.set("options", "-c lock_timeout=7s -c synchronous_commit=off");
    const store = await openStore(url.href);
    onTestFinished(store.close);
    expect(
      await store.db.$queryRaw`SELECT current_setting('lock_timeout') AS theirs,
        current_setting('synchronous_commit') AS synced, current_setting('transaction_read_only') AS guarded`,
    ).toEqual([{ theirs: "7s", synced: "on", guarded: "on" }]);
  });

  test("is not reported as committed after a failure that its work passed over", async () => {
    const { store, add, keys } = await open();
    const failed = store.write(async ({ db }) => {
      add(db, "a");
      await db.memo.create({ data: memo("a") }).catch(() => {});
    });
    await expect(failed).rejects.toThrow("rolled back");
    expect(await keys()).toEqual([]);
  });

  test("fails when the server drops its connection, and the next one goes ahead", async () => {
    const { location, store, add, keys } = await open();
    const admin = new pg.Client(location);
    await admin.connect();
    onTestFinished(() => admin.end());
    const failed = store.write(async ({ db }) => {
      add(db, "a");
      const [{ pid }] = await db.$queryRaw`SELECT pg_backend_pid() AS pid`;
      await admin.query("SELECT pg_terminate_backend($1, 5000)", [pid]);
      add(db, "b");
    });
    await expect(failed).rejects.toThrow(/terminat|connection/i);
    await store.write(async ({ db }) => add(db, "z"));
    expect(await keys()).toEqual(["z"]);
  });
});
