import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { DATABASE_FILE } from "../lib/engine/data-folder";

const adminUrl = process.env.TEST_DATABASE_URL;

export const DIALECTS = adminUrl ? (["sqlite", "postgresql"] as const) : (["sqlite"] as const);
export type Dialect = (typeof DIALECTS)[number];

async function administer(statement: string, url = adminUrl) {
  const admin = new pg.Client(url);
  await admin.connect();
  return admin.query<Record<string, string>>(statement).finally(() => admin.end());
}

/** The tables and their indexes, without the write-ahead log. */
export async function databaseBytes(folder: string, database: string): Promise<number> {
  if (!database) return statSync(join(folder, DATABASE_FILE)).size;
  const { rows } = await administer("SELECT pg_database_size(current_database()) AS bytes", database);
  return Number(rows[0]!.bytes);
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
