import type { Pool, QueryConfig, QueryResult } from "pg";
import { notConnected } from "./postgres-pool";
import { queryOver } from "./postgres-rows";
import { alreadyEnded, type Cell, type Pipeline } from "./store";

export const TAKE_LOCK = "SELECT pg_advisory_xact_lock(hashtext($1))";

/** Each write to the socket wakes the server, which costs more than a small statement does. */
const WORTH_A_WRITE_BYTES = 8192;

const ignore = () => {};

/** Runs one transaction without waiting between statements: `begin` travels with the first and COMMIT with the last. */
export async function pipelined<T>(
  pool: Pool,
  begin: string,
  work: (sql: Pipeline) => Promise<T>,
): Promise<T> {
  const connection = await pool.connect().catch(notConnected);
  const { stream } = connection.connection;
  let isOpen = true;
  let broken: Error | undefined;

  function transmit(query: QueryConfig): Promise<QueryResult> {
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const answer = connection.query(query);
    if (stream.writableLength > WORTH_A_WRITE_BYTES) stream.uncork();
    return answer;
  }

  const begun = transmit({ text: begin });
  let last: Promise<unknown> = begun;
  /** What the next statement waits for before it leaves. */
  let gate: Promise<unknown> = Promise.resolve();

  /** Rejects with the first failure among this statement and the earlier ones, and need not be awaited. */
  function queue(query: QueryConfig): Promise<QueryResult> {
    if (!isOpen) throw alreadyEnded();
    const sent = gate.then(() => transmit(query));
    sent.catch(ignore);
    const answer = last.then(() => sent);
    (last = answer).catch(ignore);
    return answer;
  }

  async function query<Row>(statement: string, rows: Cell[][]): Promise<Row[]> {
    return rows.length === 0 ? [] : (await queue(queryOver(statement, rows))).rows;
  }

  function write(statement: string, rows: Cell[][]) {
    if (rows.length === 0) return;
    // Should BEGIN fail, a write that had travelled with it would be committed alone.
    gate = begun;
    return queue(queryOver(statement, rows));
  }

  try {
    begun.catch(ignore);
    const result = await work({
      query,
      send: write,
      run: async (statement, rows) => write(statement, rows),
      lock: async (name) => void (await queue({ text: TAKE_LOCK, values: [name] })),
    });
    const committed = queue({ text: "COMMIT" });
    isOpen = false;
    await committed;
    return result;
  } catch (error) {
    isOpen = false;
    await gate.catch(ignore);
    await connection.query("ROLLBACK").catch((cause: Error) => (broken = cause));
    throw error;
  } finally {
    connection.release(broken);
  }
}
