import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import pg from "pg";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../../../../scripts/postgres.mjs";
import { temporaryFolder } from "../../../testing/databases";

export const pgbouncer = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

if (!pgbouncer && process.env.CI) throw new Error("CI needs pgbouncer");

/** The URL of a database through a PgBouncer of this test's own, with the stock settings but for its pool. */
export async function throughPgBouncer(url, mode, poolSize) {
  const { hostname, port, username, password } = new URL(url);
  const [folder, listening] = [temporaryFolder(), await freePort()];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "users"), `"${username}" "${password}"\n`);
  const settings = [
    "[databases]",
    `* = host=${hostname} port=${port}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${listening}`,
    "unix_socket_dir =",
    "auth_type = scram-sha-256",
    `auth_file = ${join(folder, "users")}`,
    `pool_mode = ${mode}`,
    `default_pool_size = ${poolSize}`,
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), `${settings.join("\n")}\n`);
  // It refuses to run as root.
  const user = process.getuid() === 0 ? ["-u", "nobody"] : [];
  const child = spawn(pgbouncer, [...user, join(folder, "pgbouncer.ini")], { stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill("SIGKILL"), await exited));
  const pooled = Object.assign(new URL(url), { hostname: "127.0.0.1", port: listening }).href;
  await vi.waitFor(
    async () => {
      const client = new pg.Client(pooled);
      await client.connect().finally(() => client.end());
    },
    { timeout: 20_000 },
  );
  return pooled;
}
