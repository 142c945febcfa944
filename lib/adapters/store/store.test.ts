import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { describeDatabases, emptyDatabase, temporaryFolder } from "../../testing/databases";
import { bulk } from "./bulk";
import { lookUps } from "./look-ups";
import { openStore } from "./open-store";
import { openPool } from "./postgres-pool";
import { pipelined } from "./postgres-transaction";
import { insertRows } from "./rows";
import { collectWrites } from "./writes";

const ADD_MEMOS = `INSERT INTO "Memo" ("realm", "key", "value") VALUES ?`;
const memo = (key) => ({ realm: "r", key, value: "v" });

describeDatabases("a transaction", (dialect) => {
  async function open() {
    const location = (await emptyDatabase(dialect)) || join(temporaryFolder(), "test.db");
    const store = await openStore(location);
    onTestFinished(store.close);
    const add = (sql, ...keys) =>
      sql.send(
        ADD_MEMOS,
        keys.map((key) => ["r", key, "v"]),
      );
    const keys = async (db = store.db) => (await db.memo.findMany()).map(({ key }) => key).sort();
    return { location, store, add, keys };
  }

  test("takes statements in order, and shows them to nobody else before it commits", async () => {
    const { store, add, keys } = await open();
    await store.commit(async (sql) => {
      add(sql, "a", "b");
      const found = await sql.query(`SELECT "key" FROM "Memo" WHERE "key" IN (VALUES ?)`, [["b"], ["c"]]);
      expect([found, await keys()]).toEqual([[{ key: "b" }], []]);
    });
    await store.write(async ({ db }) => {
      await db.memo.create({ data: memo("c") });
      expect([await keys(db), await keys()]).toEqual([
        ["a", "b", "c"],
        ["a", "b"],
      ]);
    });
    expect(await keys()).toEqual(["a", "b", "c"]);
  });

  test.each([
    ["a statement that nobody waits for fails", (sql, add) => add(sql, "a")],
    ["one fails before another", (sql, add) => (add(sql, "a"), sql.run(ADD_MEMOS, [["r", "c", "v"]]))],
    ["its work throws", () => Promise.reject(new Error("unique in its way"))],
  ])("writes nothing and gives the cause if %s", async (_name, fail) => {
    const { store, add, keys } = await open();
    const failed = store.commit(async (sql) => {
      add(sql, "a", "b");
      await fail(sql, add);
    });
    await expect(failed).rejects.toThrow(/unique/i);
    await store.commit(async (sql) => add(sql, "z"));
    expect(await keys()).toEqual(["z"]);
  });

  test("refuses statements once it has ended", async () => {
    const { store, keys } = await open();
    const kept = [];
    await store.commit(async (sql) => void kept.push(sql));
    await store.write(async ({ db }) => void kept.push(db));
    const [sql, db] = kept;
    await store.commit(() => expect(sql.run(ADD_MEMOS, [["r", "a", "v"]])).rejects.toThrow("already ended"));
    await store.write(() => expect(db.memo.create({ data: memo("b") })).rejects.toThrow());
    if (dialect === "sqlite")
      await expect(store.db.memo.createMany({ data: [memo("c")] })).rejects.toThrow(/read-?only/);
    expect(await keys()).toEqual([]);
  });

  test("of either kind waits for a lock without stopping its holder in the same process", async () => {
    const { location, store } = await open();
    const other = await openStore(location);
    onTestFinished(other.close);
    let [inside, most] = [0, 0];
    async function hold({ lock }) {
      await lock("one at a time");
      most = Math.max(most, ++inside);
      await setTimeout(20);
      inside--;
    }
    await Promise.all([store, other, store, other].flatMap((each) => [each.write(hold), each.commit(hold)]));
    expect(most).toBe(1);
  });

  test("changes rows in the order in which projections noted them", async () => {
    const { store } = await open();
    const flag = (intent) => ({ intent, realm: "r", entry: 1, rules: "[]", verdict: "open" });
    const writes = collectWrites("r");
    writes.insert("Flag", flag("a"));
    writes.insert("Flag", flag("b"));
    writes.update("Flag", [{ intent: "b" }, { intent: "c" }], {
      verdict: "fine",
      entry: 2,
      rules: undefined,
    });
    writes.insert("Flag", flag("c"));
    await store.commit(writes.flush);
    expect(await store.db.flag.findMany({ orderBy: { intent: "asc" } })).toMatchObject([
      { verdict: "open", entry: 1n },
      { verdict: "fine", entry: 2n, rules: "[]" },
      { verdict: "open", entry: 1n },
    ]);
  });

  test.each(["short", "long"])(
    "stores every kind of cell as it was given, with a %s first row",
    async (first) => {
      const { store } = await open();
      const texts = ["", "NULL", '{"a":"\\"b\\\\"}', "$1 VALUES ? $&", "é 😀 ,{}\n", "x".repeat(100_000)];
      if (first === "long") texts.reverse();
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
      await store.commit(async (sql) => {
        for (const [table, rows] of Object.entries({
          Entry: entries,
          Snapshot: [snapshot],
          PayeeProposal: proposals,
        })) {
          insertRows(sql, table, rows);
        }
      });
      expect(await store.db.entry.findMany({ orderBy: { index: "desc" } })).toEqual(entries);
      expect(await store.db.snapshot.findMany()).toEqual([snapshot]);
      expect(await store.db.payeeProposal.findMany({ orderBy: { open: "desc" } })).toEqual(proposals);
    },
  );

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
    await store.commit(async (sql) => add(sql, "a", "b"));
    const { memo: memos } = store.db;
    const byKey = (key) => ({ where: { realm_key: { realm: "r", key } } });
    const together = await Promise.all([memos.findUnique(byKey("a")), memos.findUniqueOrThrow(byKey("b"))]);
    expect(together).toEqual([memo("a"), memo("b")]);
    const tooManyForOneStatement = ["a", ...Array.from({ length: 33_000 }, (_unused, number) => `${number}`)];
    expect(await memos.findMany({ where: { key: { in: tooManyForOneStatement } } })).toEqual([memo("a")]);
  });

  if (dialect !== "postgresql") return;

  test("writes nothing if it could not begin", async () => {
    const { location, add, keys } = await open();
    const pool = openPool(location, 15_000);
    onTestFinished(() => pool.end());
    await expect(pipelined(pool, "BEGIN BADLY", async (sql) => add(sql, "a"))).rejects.toThrow("syntax");
    expect(await keys()).toEqual([]);
  });

  test("is not reported as committed after a failure that its work passed over", async () => {
    const { store, add, keys } = await open();
    const failed = store.write(async ({ db }) => {
      for (const key of ["a", "a"]) await db.memo.create({ data: memo(key) }).catch(() => {});
    });
    await expect(failed).rejects.toThrow("aborted");
    const passedOver = store.commit(async (sql) => {
      add(sql, "a");
      await sql.run(ADD_MEMOS, [["r", "a", "v"]]).catch(() => {});
    });
    await expect(passedOver).rejects.toThrow(/unique/);
    expect(await keys()).toEqual([]);
  });

  test("fails when the server drops its connection, and the next one goes ahead", async () => {
    const { location, store, add, keys } = await open();
    const admin = new pg.Client(location);
    await admin.connect();
    onTestFinished(() => admin.end());
    const failed = store.commit(async (sql) => {
      add(sql, "a");
      const [{ pid }] = await sql.query("SELECT pg_backend_pid() AS pid FROM (VALUES ?) AS once", [[1]]);
      await admin.query("SELECT pg_terminate_backend($1, 5000)", [pid]);
      add(sql, "b");
    });
    await expect(failed).rejects.toThrow(/terminat|connection/i);
    await store.commit(async (sql) => add(sql, "z"));
    expect(await keys()).toEqual(["z"]);
  });
});
