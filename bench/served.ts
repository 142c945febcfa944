import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { packageRoot } from "../lib/adapters/store/package-root";

export const PROCURA = join(packageRoot, "dist/procura.js");

/** Runs a Node program to its end. */
export const node = (...args: string[]) => promisify(execFile)(process.execPath, args, { cwd: packageRoot });

/** Runs a Node program until `stop`, once it has printed the line that gives its port. */
export async function startProcess(args: string[], env: Record<string, string>) {
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(child.stdout)) {
    const port = /http:\/\/(?:localhost|127\.0\.0\.1):(\d+)/.exec(line)?.[1];
    if (!port) continue;
    const stop = async () => void (child.kill() && (await once(child, "exit")));
    const residentMb = () =>
      Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024);
    return { port: Number(port), pid: child.pid!, residentMb, startMs: performance.now() - started, stop };
  }
  throw new Error("The server ended before it was ready");
}

/** The shipped command, serving a folder. */
export function startServer(folder: string, database: string) {
  const args = [PROCURA, "start", "--data", folder, "--port", "0"];
  return startProcess(args, {
    DATABASE_URL: database,
    PROCURA_REQUESTS_PER_SECOND: "1000000",
    PROCURA_LOG_LEVEL: "warn",
  });
}

/** A Next route handler over the tuned stock pipeline, with one transaction an action. */
export function startBaseline(folder: string, database: string) {
  const env = { DATABASE_URL: database, NEXT_TELEMETRY_DISABLED: "1" };
  const app = join(packageRoot, "bench/next-baseline");
  execFileSync(process.execPath, [join(packageRoot, "node_modules/next/dist/bin/next"), "build", app], {
    env: { ...process.env, ...env },
  });
  return startProcess([join(packageRoot, "dist/bench-baseline.js"), app, folder], env);
}
