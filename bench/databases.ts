import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

const adminUrl = process.env.TEST_DATABASE_URL;

export const DIALECTS = adminUrl ? (["sqlite", "postgresql"] as const) : (["sqlite"] as const);
export type Dialect = (typeof DIALECTS)[number];

async function administer(statement: string): Promise<void> {
  const admin = new pg.Client(adminUrl);
  await admin.connect();
  await admin.query(statement).finally(() => admin.end());
}

/** Runs `work` with an empty data folder, and the `DATABASE_URL` of an empty database. */
export async function withDatabase<T>(
  dialect: Dialect,
  work: (folder: string, database: string) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "procura-bench-"));
  try {
    if (dialect === "sqlite") return await work(folder, "");
    const name = `bench_${randomUUID().replaceAll("-", "")}`;
    await administer(`CREATE DATABASE ${name}`);
    const url = Object.assign(new URL(adminUrl!), { pathname: name }).href;
    // Left behind, it would be vacuumed during the next measurement.
    return await work(folder, url).finally(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
