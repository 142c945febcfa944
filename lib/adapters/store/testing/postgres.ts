import { randomUUID } from "node:crypto";
import pg from "pg";

/** The URL of a new, empty database on the tests' server. */
export async function emptyPostgres() {
  const adminUrl = process.env.TEST_DATABASE_URL;
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const admin = new pg.Client(adminUrl);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  return Object.assign(new URL(adminUrl), { pathname: name }).href;
}

/** Runs statements in a database, on a connection of their own. */
export async function runOn(url, statements) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}
