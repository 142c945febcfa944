import { PrismaPg } from "@prisma/adapter-pg";
import type { Pool } from "pg";
import { PrismaClient as PostgresClient } from "../../../prisma/generated/postgresql/client";
import type { PrismaClient } from "../../../prisma/generated/sqlite/client";
import { compact } from "./postgres-compact";
import { notConnected, openPool } from "./postgres-pool";
import { pipelined, TAKE_LOCK } from "./postgres-transaction";
import { TRANSACTION_LIMITS as transactionOptions, UNHURRIED, type Db, type Store } from "./store";

// Each transaction makes its own settings. A pooler refuses or drops those given at start-up, and shares a session's.
const SYNCED = "SET LOCAL synchronous_commit = on";

/**
 * The server gives up when we do. A replica that is paused or cut off while it holds a lock loses it, and a
 * statement that waits for a lock is not left behind.
 */
const timeouts = (timeoutMs: number) =>
  `SET LOCAL idle_in_transaction_session_timeout = ${timeoutMs}; SET LOCAL statement_timeout = ${timeoutMs}`;

// Every join in a commit looks up a list of keys. The planner would rather read all of a table of some thousand rows.
const BY_INDEX = "SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off";

/** Neither timeout ends a session that was cut off in the middle of a statement, so it would keep its locks. */
const END_STALLED_SESSIONS = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE usename = current_user AND datname = current_database() AND state = 'active'
    AND wait_event IN ('ClientRead', 'ClientWrite') AND query_start < now() - $1 * interval '1 ms'
    AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')`;

function prismaOver(pool: Pool): PrismaClient {
  return new PostgresClient({ adapter: new PrismaPg(pool), transactionOptions }) as unknown as PrismaClient;
}

export async function openPostgres(url: string, timeoutMs: number): Promise<Store> {
  // Commits have a pool to themselves, so that no number of page views keeps a freeze waiting.
  const [own, ordinary, patient] = [
    openPool(url, timeoutMs),
    openPool(url, timeoutMs),
    openPool(url, timeoutMs, 0),
  ];
  (await ordinary.connect().catch(notConnected)).release();
  const client = prismaOver(ordinary);
  const unhurried = prismaOver(patient);
  const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; ${SYNCED}; ${timeouts(timeoutMs)}; ${BY_INDEX}`;

  /** A transaction that is slow may be waiting for such a session. */
  function endingStalledSessions<T>(transaction: Promise<T>): Promise<T> {
    const watch = () => ordinary.query(END_STALLED_SESSIONS, [timeoutMs]).catch(() => {});
    const timer = setTimeout(watch, timeoutMs / 2).unref();
    return transaction.finally(() => clearTimeout(timer));
  }

  let closed: Promise<unknown> | undefined;
  return {
    dialect: "postgresql",
    db: client,
    commit: (work) => endingStalledSessions(pipelined(own, begin, work)),
    write(work, options) {
      async function run(db: Db) {
        await db.$executeRawUnsafe(
          `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${timeouts(options ? 0 : timeoutMs)}`,
        );
        const lock = async (name: string) => void (await db.$executeRawUnsafe(TAKE_LOCK, name));
        const result = await work({ db, lock });
        // Last, so that it also fails a transaction whose work passed over an error. PostgreSQL would take its
        // COMMIT for ROLLBACK, and report nothing.
        await db.$executeRawUnsafe(SYNCED);
        return result;
      }
      return endingStalledSessions((options ? unhurried : client).$transaction(run, options));
    },
    snapshot: (look) =>
      unhurried.$transaction(async (db) => {
        await db.$executeRawUnsafe(
          `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ${timeouts(0)}`,
        );
        return look(db);
      }, UNHURRIED),
    compact: (signal) => compact(patient, signal),
    async close() {
      await Promise.all([client.$disconnect(), unhurried.$disconnect()]);
      await (closed ??= Promise.all([own.end(), ordinary.end(), patient.end()]));
    },
  };
}
