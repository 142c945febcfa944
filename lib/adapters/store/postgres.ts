import type { PrismaClient } from "../../../prisma/generated/sqlite/client";
import { withDirectRun, type DirectRun } from "./direct";
import { admitGuests } from "./postgres-guest";
import { overColumns } from "./postgres-rows";
import { pipelined } from "./postgres-transaction";
import { TRANSACTION_LIMITS as transactionOptions, type Store } from "./store";

const SETTINGS = [
  "synchronous_commit=on",
  "default_transaction_read_only=on",
  // A replica that is paused while it holds a lock loses it, and cannot stop the others for long.
  "idle_in_transaction_session_timeout=30000",
  // Every join here looks up a list of keys. The planner would rather read all of a table of some thousand rows.
  "enable_hashjoin=off",
  "enable_mergejoin=off",
];

const BEGIN_SNAPSHOT =
  "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0";

/** The driver would let a URL's own options replace all of these, so they are taken out of it and put first. */
function withSettings(url: string) {
  const given = /(?<=[?&])options=[^&]*/.exec(url)?.[0] ?? "";
  const options = [...new URLSearchParams(given).values(), ...SETTINGS.map((setting) => `-c ${setting}`)];
  return { connectionString: url.replace(given, ""), options: options.join(" ") };
}

export async function openPostgres(url: string): Promise<Store> {
  const [{ PrismaPg }, generated] = await Promise.all([
    import("@prisma/adapter-pg"),
    import("../../../prisma/generated/postgresql/client"),
  ]);
  const connectionTimeoutMillis = transactionOptions.maxWait;
  const factory = new PrismaPg({ ...withSettings(url), connectionTimeoutMillis, pipeline: true });
  const connected = await factory.connect();
  const pool = connected.underlyingDriver();
  const withGuest = admitGuests(connected);
  const adapter = {
    provider: factory.provider,
    adapterName: factory.adapterName,
    connect: async () => connected,
  } as const;
  const client = new generated.PrismaClient({ adapter, transactionOptions }) as unknown as PrismaClient;
  // Prisma closes the pool only if it has used it.
  await client.$connect();
  return {
    dialect: "postgresql",
    db: client,
    snapshot: (look) => pipelined(pool, BEGIN_SNAPSHOT, (pipeline) => withGuest(client, pipeline, look)),
    write: (work) =>
      pipelined(pool, "BEGIN READ WRITE", (pipeline) => {
        const run: DirectRun = (statement, rows) => pipeline.send(overColumns(statement, rows));
        const lock = async (name: string) =>
          void (await pipeline.send({ text: "SELECT pg_advisory_xact_lock(hashtext($1))", values: [name] }));
        return withGuest(client, pipeline, (db) => withDirectRun(db, run, () => work({ db, lock })));
      }),
    // The planner's statistics hold sample values, so they are taken again too.
    compact: async () => void (await client.$executeRaw`VACUUM (FULL, ANALYZE)`),
    close: () => client.$disconnect(),
  };
}
