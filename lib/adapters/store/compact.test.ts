import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { describeDatabases, emptyDatabase, temporaryFolder } from "../../testing/databases";
import { openStore } from "./open-store";

const ROWS = 12_000;
const UPSERT = `INSERT INTO "Memo" ("realm", "key", "value") VALUES ? ON CONFLICT ("realm", "key") DO UPDATE SET "value" = excluded."value"`;
const REMOVE = `DELETE FROM "Memo" WHERE "realm" = 'r' AND "key" IN (VALUES ?)`;

/** The queries for all that a copy must have of its table, and for the copies under way. */
const CATALOGUE = {
  sqlite: {
    shape: "SELECT name, tbl_name, sql FROM sqlite_schema ORDER BY name",
    copies: "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'Memo'",
  },
  postgresql: {
    shape: `SELECT relname::text, reloptions::text, pg_get_indexdef(oid),
        ARRAY(SELECT unnest(coalesce(relacl, acldefault('r', relowner)))::text ORDER BY 1)::text AS privileges
      FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1`,
    copies: `SELECT tgname::text FROM pg_trigger WHERE tgrelid = '"Memo"'::regclass`,
  },
};

describeDatabases("a rewrite", (dialect) => {
  /** Every third row held a secret, and has been deleted or replaced. */
  async function withSecrets() {
    const location = (await emptyDatabase(dialect)) || join(temporaryFolder(), "test.db");
    const store = await openStore(location);
    onTestFinished(store.close);
    const expected = new Map();
    const put = (pairs) =>
      store.commit(async (sql) => {
        const [kept, gone] = [pairs.filter(([, value]) => value), pairs.filter(([, value]) => !value)];
        sql.send(
          UPSERT,
          kept.map((pair) => ["r", ...pair]),
        );
        sql.send(
          REMOVE,
          gone.map(([key]) => [key]),
        );
        for (const [key, value] of pairs) {
          if (value) expected.set(key, value);
          else expected.delete(key);
        }
      });
    const keys = Array.from({ length: ROWS }, (_, at) => `key ${(at * 7919) % ROWS}`);
    await put(keys.map((key, at) => [key, (at % 3 ? "plain " : "secret ").repeat(60)]));
    await put(keys.filter((_, at) => at % 3 === 0).map((key, at) => [key, at % 2 ? "replaced" : undefined]));
    const ask = (what) => store.db.$queryRawUnsafe(CATALOGUE[dialect][what]);
    const run = (statement) => store.write(({ db }) => db.$executeRawUnsafe(statement));

    async function holdsSecret() {
      if (dialect === "sqlite")
        return [location, `${location}-wal`].some((file) => readFileSync(file).includes("secret "));
      await store.db.$executeRaw`CHECKPOINT`;
      const [{ bytes }] = await store.db
        .$queryRaw`SELECT pg_read_binary_file(pg_relation_filepath('"Memo"')) AS bytes`;
      return Buffer.from(bytes).includes("secret ");
    }

    async function expectRewritten(shape) {
      const rows = await store.db.memo.findMany();
      expect(rows.map(({ key, value }) => `${key} ${value}`).sort()).toEqual(
        [...expected].map((pair) => pair.join(" ")).sort(),
      );
      expect([await ask("shape"), await ask("copies")]).toEqual([shape, []]);
      if (dialect === "sqlite")
        expect(await store.db.$queryRaw`PRAGMA integrity_check`).toEqual([{ integrity_check: "ok" }]);
      expect(await holdsSecret()).toBe(false);
    }

    return { location, store, keys, put, ask, run, holdsSecret, expectRewritten };
  }

  test("keeps all that is written meanwhile and nothing that was deleted, though two processes start it", async () => {
    const { location, store, keys, put, ask, run, holdsSecret, expectRewritten } = await withSecrets();
    if (dialect === "postgresql") {
      await run(`GRANT SELECT ON "Memo" TO PUBLIC; ALTER TABLE "Memo" SET (fillfactor = 90)`);
      await run("ALTER DEFAULT PRIVILEGES GRANT DELETE ON TABLES TO PUBLIC");
    } else {
      // As 0.1.0 left its free pages.
      const earlier = new Database(location);
      earlier
        .exec(`CREATE TABLE old AS SELECT replace(hex(zeroblob(200000)), '0', 'secret '); DROP TABLE old`)
        .close();
    }
    const shape = await ask("shape");
    expect(await holdsSecret()).toBe(true);
    const other = await openStore(location);
    onTestFinished(other.close);
    let [isDone, whileCopying] = [false, 0];
    const rewrites = Promise.all([store.compact(), other.compact()]).finally(() => (isDone = true));
    for (let turn = 0; !isDone; turn++) {
      const [changed, removed] = [keys[(turn * 997) % ROWS], keys[(turn * 997 + 5000) % ROWS]];
      await put([[changed, `turn ${turn}`], [removed], [`new ${turn}`, "new"]]);
      if ((await ask("copies")).length > 0) whileCopying++;
      await setTimeout(2);
    }
    expect(await rewrites).toEqual([true, true]);
    expect(whileCopying).toBeGreaterThan(0);
    await expectRewritten(shape);
  });

  test("that is stopped, or overtaken by a migration, loses nothing and is done again", async () => {
    const { store, keys, put, ask, run, expectRewritten } = await withSecrets();
    /** Starts rewrites until `interrupt` has caught one that was copying the table, and gives its error. */
    async function whileCopying(interrupt) {
      const stopping = new AbortController();
      let outcome;
      const ended = store.compact(stopping.signal).then(
        () => "whole",
        (error) => error,
      );
      void ended.then((value) => (outcome = value));
      const attempt = async ({ db }) =>
        (await db.$queryRawUnsafe(CATALOGUE[dialect].copies)).length > 0 &&
        (await interrupt(db, stopping), true);
      while (!outcome && !(await store.write(attempt))) await setTimeout(1);
      return (await ended) === "whole" ? whileCopying(interrupt) : ended;
    }
    const addIndex = async (db) => {
      await db.$executeRaw`DROP INDEX IF EXISTS "Memo_key_idx"`;
      await db.$executeRaw`CREATE INDEX "Memo_key_idx" ON "Memo" ("key")`;
    };
    expect((await whileCopying(addIndex)).message).toContain("altered");
    expect(await ask("copies")).toEqual([]);
    expect((await whileCopying((_db, stopping) => stopping.abort())).message).toMatch(/stopped|aborted/);
    await put([[keys[1], "after the stop"], [keys[2]]]);
    await run(`DROP INDEX "Memo_key_idx"`);
    expect(await store.compact()).toBe(true);
    const fresh = await openStore((await emptyDatabase(dialect)) || join(temporaryFolder(), "test.db"));
    onTestFinished(fresh.close);
    await expectRewritten(await fresh.db.$queryRawUnsafe(CATALOGUE[dialect].shape));
  });

  test("keeps a view that somebody has put on a table", async () => {
    const { store, ask, run, expectRewritten } = await withSecrets();
    await run(`CREATE VIEW "Keys" AS SELECT "key" FROM "Memo"`);
    const shape = await ask("shape");
    expect(await store.compact()).toBe(true);
    await expectRewritten(shape);
  });
});
