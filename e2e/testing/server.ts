import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { emptyPostgres } from "../../lib/adapters/store/testing/postgres";

export const PROCURA = join(import.meta.dirname, "../../dist/procura.js");

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "procura-e2e-"));

/** Runs a serving `procura` command until it prints its `ready` line. */
export async function serve(args, { env = {}, program = PROCURA, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [program, ...args], {
    env: { ...process.env, DATABASE_URL: undefined, FORCE_COLOR: undefined, ...env },
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => line.startsWith("ready ") && resolve(line.slice(6)));
    closed.then(() => reject(new Error(`procura ${args[0]} ended before it was ready:\n${output}`)));
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      const [status] = await closed;
      return status;
    },
  };
}

const serveDemo = (data, env = {}) => serve(["demo", "--quiet", "--port", "0", "--data", data], { env });

/** Seeding takes seconds, so a run does it once. Resolves to what removes the folder. */
export default async function seedSampleBank() {
  const data = (process.env.SEEDED_SAMPLE_BANK = scratchFolder());
  await (await serveDemo(data)).stop();
  return () => rmSync(data, { recursive: true, force: true });
}

/** A folder with an untouched sample bank. */
export function sampleBankFolder() {
  const data = scratchFolder();
  cpSync(process.env.SEEDED_SAMPLE_BANK, data, { recursive: true });
  return data;
}

/** The sample bank on the production build, with its scripted agents off. */
export async function startDemo(database = "sqlite") {
  const env = database === "postgresql" ? { DATABASE_URL: await emptyPostgres() } : {};
  const data = env.DATABASE_URL ? scratchFolder() : sampleBankFolder();
  const server = await serveDemo(data, env);
  return {
    ...server,
    data,
    env,
    async stop() {
      await server.stop();
      rmSync(data, { recursive: true, force: true });
    },
  };
}

/** Runs a command with `--json` and resolves to what it prints. */
export async function procura(args, { env = {}, program = PROCURA } = {}) {
  const options = { env: { ...process.env, DATABASE_URL: undefined, ...env } };
  return JSON.parse(
    (await promisify(execFile)(process.execPath, [program, ...args, "--json"], options)).stdout,
  );
}

/** Exports a folder's log and verifies it, as an auditor would. */
export async function verdictOn(data, options = {}) {
  const bundle = join(data, "bundle.jsonl");
  await procura(["export", "--data", data, "--out", bundle], options);
  const { verdict } = await procura(["verify", bundle, "--trust", join(data, "trust.json")], options);
  rmSync(bundle);
  return verdict;
}
