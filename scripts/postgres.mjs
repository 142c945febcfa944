import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

function serverPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const debian = versions
    .sort((first, second) => second - first)
    .map((name) => join(DEBIAN_VERSIONS, name, "bin"));
  return [...process.env.PATH.split(delimiter), ...debian].find((folder) =>
    ["initdb", "pg_ctl", "postgres"].every((program) => existsSync(join(folder, program))),
  );
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a PostgreSQL that lasts as long as this process, if one is installed. */
export async function startThrowaway() {
  const programs = serverPrograms();
  if (!programs) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "procura-postgres-"));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, stdio: ["ignore", "ignore", "inherit"], ...user };
  function stop() {
    process.off("exit", stop);
    spawnSync(join(programs, "pg_ctl"), ["stop", "-D", "data", "-m", "immediate"], options);
    rmSync(folder, { recursive: true, force: true });
  }
  process.on("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password);
  const cluster = "-D data -U procura -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
  execFileSync(join(programs, "initdb"), cluster.split(" "), options);
  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
  const control = (...args) =>
    execFileSync(join(programs, "pg_ctl"), [...args, "-D", "data", "-l", "log", "-o", settings], options);
  control("start");
  return {
    url: `postgresql://procura:${password}@127.0.0.1:${port}/postgres`,
    stop,
    /** Stops it as a power cut would, and starts it again. */
    crash: () => control("restart", "-m", "immediate"),
  };
}

/** Points TEST_DATABASE_URL at a throwaway server, unless the caller named one. */
export async function providePostgres() {
  const url = process.env.TEST_DATABASE_URL ?? (await startThrowaway())?.url;
  if (url) process.env.TEST_DATABASE_URL = url;
  else if (process.env.CI) throw new Error("CI needs PostgreSQL: install it, or set TEST_DATABASE_URL.");
  else console.warn("PostgreSQL is not installed, so the tests that need it will be skipped.");
}
