import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { emptyPostgres } from "../adapters/store/testing/postgres";

const adminUrl = process.env.TEST_DATABASE_URL;

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "procura-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The value of DATABASE_URL for an empty database; for SQLite that is the empty string. */
export async function emptyDatabase(dialect) {
  return dialect === "sqlite" ? "" : emptyPostgres();
}

/** Runs a suite on both databases. Without a PostgreSQL server that half is skipped, except in CI. */
export function describeDatabases(name, suite) {
  if (!adminUrl && process.env.CI) throw new Error("CI needs TEST_DATABASE_URL");
  describe(`${name} on SQLite`, () => suite("sqlite"));
  describe.skipIf(!adminUrl)(`${name} on PostgreSQL`, () => suite("postgresql"));
}
