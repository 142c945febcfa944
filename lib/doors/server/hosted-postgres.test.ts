import { randomUUID } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startThrowaway } from "../../../scripts/postgres.mjs";
import { fileKeyring } from "../../adapters/keys/keyring";
import { listen } from "../../adapters/listen";
import { openStore, withStore } from "../../adapters/store/open-store";
import { pgbouncer, throughPgBouncer } from "../../adapters/store/testing/pgbouncer";
import { emptyPostgres, runOn } from "../../adapters/store/testing/postgres";
import { databaseProxy } from "../../adapters/store/testing/proxy";
import { castOf } from "../../demo/cast";
import { payment } from "../../demo/scripted-agent";
import { leaveVoucher } from "../../features/evidence/vouching";
import { startAlerts } from "../../features/notifications/send-alerts";
import { alertHook } from "../../features/notifications/testing/alert-hook";
import { copyDatabase } from "../../features/upkeep/copy-database";
import { examinePostgres } from "../../features/upkeep/examine-postgres";
import { orThrow } from "../../kernel/refusal";
import { temporaryFolder } from "../../testing/databases";
import { failingAt } from "../../testing/faults";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { createApi } from "../api/api";
import { migrate } from "../cli/upkeep";

const PATIENTLY = { timeout: 40_000, interval: 200 };
const FREEZE = { kind: "freeze.set", scope: { of: "realm" } };
const ROLLED_BACK = { refused: "unavailable", code: "log_rolled_back" };

const paid = (store) => store.db.sandboxTransfer.count({ where: { debit: "main", refusal: null } });

/** Asks a gateway's /readyz over HTTP. */
async function readinessOf(gateway) {
  const server = createServer(createApi([gateway], gateway.log, 1000).handle);
  const port = await listen(server, 0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  return async () => {
    const response = await fetch(`http://127.0.0.1:${port}/readyz`);
    return { ...(await response.json()), http: response.status };
  };
}

/** A founded realm with an agent, whose first server has stopped. */
async function hosted() {
  const rig = await openRig({ dialect: "postgresql" });
  const [bot, hook] = [await rig.agent(), await alertHook(rig)];
  await rig.gateway.close();

  async function serve(url, { timeoutMs, change = (dependencies) => dependencies } = {}) {
    const store = await openStore(url, timeoutMs);
    onTestFinished(store.close);
    const gateway = await rig.open((dependencies) => change({ ...dependencies, store }));
    onTestFinished(startAlerts(gateway).stop);
    const cast = castOf(gateway, ["ada", "ben"], rig.keys);
    return { gateway, store, cast, bot: bot.via(gateway), ready: await readinessOf(gateway) };
  }

  /** A copy of the database as it is now. */
  async function standby() {
    const url = await emptyPostgres();
    await withStore(url, (copy) => copyDatabase(rig.gateway.store, copy));
    return url;
  }
  return { ...rig, hook, serve, standby };
}

describe.skipIf(!process.env.TEST_DATABASE_URL)("PostgreSQL as it is hosted", () => {
  test("a failover to a lagging standby halts the server for good, and outlasts a restart", async () => {
    const rig = await hosted();
    const [lagging, proxy] = [await rig.standby(), await databaseProxy(rig.database)];
    const { gateway, bot, cast, ready } = await rig.serve(proxy.url);
    const envelope = bot.envelope(payment("main", "acme", "80.00 EUR", "INV-1"));
    await rig.settled(orThrow(await bot.send(envelope)).id);

    proxy.failOver(lagging);
    await vi.waitFor(async () => expect(await ready()).toMatchObject({ code: ROLLED_BACK.code }), PATIENTLY);
    expect(await ready()).toMatchObject({ http: 503, detail: expect.stringContaining("Stop every replica") });
    expect(await bot.send(envelope)).toMatchObject(ROLLED_BACK);
    await rig.hook.heard("log.rolled_back");
    proxy.failOver(rig.database);
    await expect(gateway.read(() => undefined)).rejects.toThrow("The database lacks");
    expect(await cast.change(FREEZE).catch(() => ROLLED_BACK)).toMatchObject(ROLLED_BACK);

    const halt = readFileSync(join(rig.folder, "lost.main.json"));
    const restarted = await rig.serve(lagging);
    expect(await restarted.bot.send(envelope)).toMatchObject(ROLLED_BACK);
    orThrow(await restarted.cast.change(FREEZE));
    expect(await restarted.ready()).toMatchObject({ http: 503, code: ROLLED_BACK.code });
    expect(await paid(restarted.store)).toBe(0);
    await leaveVoucher(restarted.gateway);
    expect(await restarted.ready()).toMatchObject({ http: 200 });

    writeFileSync(join(rig.folder, "lost.main.json"), halt);
    expect(await (await rig.serve(rig.database)).ready()).toMatchObject({ http: 200 });
  });

  test.each([
    ["has grown as long", 1, false],
    ["has grown longer", 2, false],
    ["has grown longer, and is met by the reload after a failed commit", 2, true],
  ])("so does one to a standby that %s", async (_name, payments, isReloading) => {
    const rig = await hosted();
    const [forked, proxy] = [await rig.standby(), await databaseProxy(rig.database)];
    const other = await rig.serve(forked);
    for (let count = 0; count < payments; count++) orThrow(await other.bot.pay("500.00 EUR"));
    const fault = { kind: "lost", nth: 0, onFailure: () => proxy.failOver(forked) };
    const { bot, gateway } = await rig.serve(proxy.url, { change: failingAt(fault) });
    orThrow(await bot.pay("600.00 EUR"));
    if (isReloading) {
      fault.nth = 1;
      expect(await bot.pay("700.00 EUR")).toMatchObject({ code: "commit_failed" });
    } else proxy.failOver(forked);
    await vi.waitFor(async () => expect(await bot.pay("1.00 EUR")).toMatchObject(ROLLED_BACK), PATIENTLY);
    expect(gateway.impediment()).toMatchObject(ROLLED_BACK);
    expect(await paid(other.store)).toBe(0);
  });

  test("connections that are silently dropped time out, and the server recovers alone", async () => {
    const rig = await hosted();
    const proxy = await databaseProxy(rig.database);
    const { gateway, store, bot, cast, ready } = await rig.serve(proxy.url, { timeoutMs: 2000 });
    orThrow(await bot.pay("500.00 EUR"));
    // Every connection of the pool is in use, half of them in transactions, when they are dropped.
    const crowd = () =>
      Array.from({ length: 10 }, (_unused, number) =>
        number % 2 ? store.db.realm.count() : store.write(({ db }) => db.realm.count()),
      );
    await Promise.all(crowd());

    proxy.goSilent();
    const envelope = bot.envelope(payment("main", "acme", "80.00 EUR", "INV-1"));
    const [readiness, ...answers] = await Promise.allSettled([
      ready(),
      bot.send(envelope).then(orThrow),
      cast.change(FREEZE).then(orThrow),
      ...crowd(),
    ]);
    expect(readiness.value).toMatchObject({ http: 503, code: "database_failed" });
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set(["rejected"]));
    await rig.hook.heard("database.failed");

    proxy.recover();
    await vi.waitFor(async () => expect(await ready()).toMatchObject({ http: 200 }), PATIENTLY);
    await vi.waitFor(async () => expect((await bot.send(envelope)).status).toBe("executed"), PATIENTLY);
    await Promise.all(crowd());

    // The server is left with half a statement, in a transaction that holds the realm's lock.
    proxy.cutAt("CUT-HERE");
    expect(await bot.pay("1.00 EUR", { reference: "CUT-HERE" })).toMatchObject({ code: "commit_failed" });
    await vi.waitFor(async () => orThrow(await cast.change(FREEZE)), PATIENTLY);
    expect(await paid(store)).toBe(1);
    await expectVerified(gateway);
  }, 120_000);

  test("a read-only database or a missing key is not ready, until that is put right", async () => {
    const rig = await hosted();
    const proxy = await databaseProxy(rig.database);
    const keys = join(temporaryFolder(), "keys");
    cpSync(join(rig.folder, "keys"), keys, { recursive: true });
    rmSync(join(keys, "token.jwk"));
    const change = (dependencies) => ({ ...dependencies, keyring: fileKeyring(keys) });
    const { ready } = await rig.serve(proxy.url, { change });
    expect(await ready()).toMatchObject({ http: 503, detail: expect.stringContaining("token key") });
    await rig.hook.heard("key.missing");
    cpSync(join(rig.folder, "keys"), keys, { recursive: true });
    expect(await ready()).toMatchObject({ http: 200 });

    const name = new URL(rig.database).pathname.slice(1);
    for (const [setting, expected] of [
      ["on", { http: 503, code: "database_read_only" }],
      ["off", { http: 200 }],
    ]) {
      const alter = `ALTER DATABASE ${name} SET default_transaction_read_only = ${setting}`;
      await runOn(process.env.TEST_DATABASE_URL, alter);
      proxy.failOver(rig.database);
      await vi.waitFor(async () => expect(await ready()).toMatchObject(expected), PATIENTLY);
    }
  });

  test.skipIf(!pgbouncer).each([
    ["session", 50],
    ["transaction", 2],
  ])("two replicas work through PgBouncer in %s mode, and every commit is synced", async (mode, poolSize) => {
    const rig = await hosted();
    await runOn(
      rig.database,
      `ALTER DATABASE ${new URL(rig.database).pathname.slice(1)} SET synchronous_commit = off;
       CREATE FUNCTION must_sync() RETURNS trigger LANGUAGE plpgsql AS
         $$ BEGIN ASSERT current_setting('synchronous_commit') = 'on'; RETURN NULL; END $$;
       CREATE CONSTRAINT TRIGGER synced AFTER INSERT OR UPDATE ON "Realm"
         INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION must_sync()`,
    );
    const url = await throughPgBouncer(rig.database, mode, poolSize);
    const servers = [await rig.serve(url), await rig.serve(url)];
    const { store, gateway, cast, ready } = servers[0];
    await Promise.all(
      Array.from({ length: 40 }, (_unused, number) => servers[number % 2].bot.pay("1.00 EUR").then(orThrow)),
    );
    await vi.waitFor(async () => expect(await paid(store)).toBe(40), PATIENTLY);
    orThrow(await cast.change(FREEZE));
    await store.write(({ db }) => db.realm.updateMany({ data: { size: { increment: 0 } } }));
    expect(await store.snapshot((db) => paid({ db }))).toBe(40);
    // Nothing of ours is left on a session that the pooler may hand to somebody else.
    expect(await store.db.$queryRaw`SHOW synchronous_commit`).toEqual([{ synchronous_commit: "off" }]);
    expect(await ready()).toMatchObject({ http: 200 });
    await expectVerified(gateway);
  });

  test("doctor says whether a failover could lose a commit", async () => {
    const { url, stop } = await startThrowaway();
    onTestFinished(stop);
    const store = await openStore(url);
    onTestFinished(store.close);
    const becomes = (status) =>
      vi.waitFor(async () => {
        expect(await examinePostgres(store.db)).toContainEqual(
          expect.objectContaining({ check: "replication", status }),
        );
      }, PATIENTLY);
    await becomes("ok");
    // The server counts any replication connection among its standbys.
    const standby = new pg.Client({ connectionString: url, replication: "database" });
    await standby.connect();
    await becomes("warning");
    await runOn(url, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    await runOn(url, "SELECT pg_reload_conf()");
    await becomes("ok");
    await standby.end();
    await becomes("failed");
  });

  test("a role that can only read and write rows serves, and is told to leave the rest to the owner", async () => {
    const rig = await hosted();
    const role = `role_${randomUUID().replaceAll("-", "")}`;
    await runOn(
      rig.database,
      `CREATE ROLE ${role} LOGIN PASSWORD 'secret'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${role}`,
    );
    const url = Object.assign(new URL(rig.database), { username: role, password: "secret" }).href;
    const { store, bot, ready } = await rig.serve(url);
    expect((await rig.settled(orThrow(await bot.pay("1.00 EUR")).id)).status).toBe("executed");
    expect(await ready()).toMatchObject({ http: 200 });
    expect([await store.compact(), await rig.gateway.store.compact()]).toEqual([false, true]);

    const privileges = async () =>
      (await examinePostgres(store.db)).find(({ check }) => check === "privileges");
    expect(await privileges()).toMatchObject({ status: "ok" });
    await runOn(rig.database, `REVOKE UPDATE ON "Realm" FROM ${role}`);
    expect(await privileges()).toMatchObject({ status: "failed", detail: "The role lacks UPDATE on Realm" });
    expect(await ready()).toMatchObject({ http: 503, code: "database_read_only" });

    const empty = Object.assign(new URL(url), { pathname: new URL(await emptyPostgres()).pathname });
    const owner = Object.assign(new URL(rig.database), { pathname: empty.pathname }).href;
    await runOn(
      owner,
      `REVOKE CREATE ON SCHEMA public FROM PUBLIC;
       ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO ${role}`,
    );
    await expect(openStore(empty.href)).rejects.toThrow('Run "procura migrate"');
    vi.stubEnv("DATABASE_URL", owner);
    vi.spyOn(console, "log").mockImplementation(() => {});
    await migrate({ data: rig.folder });
    expect(await withStore(empty.href, ({ db }) => db.realm.count())).toBe(0);
  });
});
