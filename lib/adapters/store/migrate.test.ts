import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeDatabases, emptyDatabase, temporaryFolder } from "../../testing/databases";
import { bulk } from "./bulk";
import { openStore } from "./open-store";
import { packageRoot } from "./package-root";

const SQL_TYPES = {
  String: "text",
  Int: "integer",
  BigInt: "bigint",
  Boolean: "boolean",
  Bytes: "bytea",
  Float: "double precision",
};
const namesIn = (list) =>
  list
    .split(",")
    .map((name) => name.trim().replaceAll('"', ""))
    .join();

/** One line for each column, key and index that the Prisma models declare. */
function declared() {
  const folder = join(packageRoot, "prisma/models");
  const source = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  return [...source.matchAll(/^model (\w+) \{([^]*?)^\}/gm)].flatMap(([, table, body]) => [
    ...[...body.matchAll(/^ +(\w+) +(\w+)(\??)/gm)].map(
      ([, name, type, optional]) => `${table}.${name} ${SQL_TYPES[type]}${optional}`,
    ),
    ...[...body.matchAll(/^ +(\w+) .*@(?:id|unique)\b/gm)].map(([, name]) => `${table} unique ${name}`),
    ...[...body.matchAll(/@@(\w+)\(\[(.*?)\]/g)].map(
      ([, kind, list]) => `${table} ${kind === "index" ? "index" : "unique"} ${namesIn(list)}`,
    ),
  ]);
}

const CATALOGUE = {
  sqlite: {
    columns: `SELECT t.name AS "table", c.name, lower(c.type) AS type, c."notnull" = 0 AS optional
      FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`,
    indexes: `SELECT t.name AS "table", i."unique", (SELECT group_concat(name) FROM pragma_index_info(i.name)) AS list
      FROM sqlite_master t, pragma_index_list(t.name) i WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`,
  },
  postgresql: {
    columns: `SELECT table_name::text AS "table", column_name::text AS name, data_type::text AS type, is_nullable = 'YES' AS optional
      FROM information_schema.columns WHERE table_schema = 'public'`,
    indexes: `SELECT tablename::text AS "table", indexdef LIKE '%UNIQUE%' AS "unique", substring(indexdef FROM '\\((.*)\\)') AS list
      FROM pg_indexes WHERE schemaname = 'public'`,
  },
};

describeDatabases("migrations", (dialect) => {
  const emptyLocation = async () => (await emptyDatabase(dialect)) || join(temporaryFolder(), "test.db");

  test("make exactly the tables and indexes of the Prisma models", async () => {
    const store = await openStore(await emptyLocation());
    onTestFinished(store.close);
    const columns = await store.db.$queryRawUnsafe(CATALOGUE[dialect].columns);
    const indexes = await store.db.$queryRawUnsafe(CATALOGUE[dialect].indexes);
    const found = [
      ...columns.map(
        ({ table, name, type, optional }) =>
          `${table}.${name} ${type.replace("blob", "bytea")}${optional ? "?" : ""}`,
      ),
      ...indexes.map(({ table, unique, list }) => `${table} ${unique ? "unique" : "index"} ${namesIn(list)}`),
    ];
    expect(found.sort()).toEqual(declared().sort());
  });

  test("refuse a database that a newer version wrote", async () => {
    const location = await emptyLocation();
    const store = await openStore(location);
    await store.write(({ db }) => db.migration.create({ data: { name: "999-future.sql" } }));
    await store.close();
    await expect(openStore(location)).rejects.toThrow("A newer version of Procura");
  });

  test("leave commits synced to disk", async () => {
    const store = await openStore(await emptyLocation());
    onTestFinished(store.close);
    const query =
      dialect === "sqlite"
        ? "SELECT synchronous FROM pragma_synchronous, (VALUES ?)"
        : "SELECT current_setting('synchronous_commit') FROM (VALUES ?) AS once";
    const settings = [
      ...(await store.write(({ db }) => bulk(store, db).query(query, [["x"]]))),
      ...(await store.commit((sql) => sql.query(query, [["x"]]))),
    ];
    expect(settings.flatMap(Object.values).map(String)).toEqual(
      Array(2).fill(dialect === "sqlite" ? "2" : "on"),
    );
  });
});
