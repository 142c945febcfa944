import type { Pool, PoolClient, QueryConfig } from "pg";

export interface Pipeline {
  connection: PoolClient;
  /** Queues a statement. It rejects if this or any earlier one fails, and need not be awaited. */
  send(query: QueryConfig): Promise<unknown[]>;
  /** Resolves once everything sent so far has succeeded. */
  drained(): Promise<unknown>;
}

/** Each write to the socket wakes the server, which costs more than a small statement does. */
const WORTH_A_WRITE_BYTES = 8192;

const ignore = () => {};

/** A host with several addresses fails with a code and no message. */
function notConnected(cause: NodeJS.ErrnoException): never {
  throw new Error(`Could not connect to PostgreSQL: ${cause.message || cause.code}`, { cause });
}

/**
 * Runs one transaction without waiting between statements: `begin` travels with the first and COMMIT with the last.
 * Should `begin` fail, what follows it changes nothing, since a connection is read-only outside transactions.
 */
export async function pipelined<T>(
  pool: Pool,
  begin: string,
  work: (pipeline: Pipeline) => Promise<T>,
): Promise<T> {
  // A lost connection fails its statements too, and without a listener it would end the process.
  const connection = (await pool.connect().catch(notConnected)).on("error", ignore);
  const { stream } = connection.connection;
  let last: Promise<unknown> = Promise.resolve();
  let broken: Error | undefined;

  function queue(query: QueryConfig) {
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const answer = connection.query(query);
    if (stream.writableLength > WORTH_A_WRITE_BYTES) stream.uncork();
    return Promise.all([last, answer]);
  }

  function send(query: QueryConfig) {
    const answer = queue(query).then(([, { rows }]) => rows);
    (last = answer).catch(ignore);
    return answer;
  }

  try {
    void send({ text: begin });
    const result = await work({ connection, send, drained: () => last });
    // After a failed statement PostgreSQL takes COMMIT for ROLLBACK, and reports no error.
    const [, { command }] = await queue({ text: "COMMIT" });
    if (command !== "COMMIT") throw new Error("The transaction was rolled back");
    return result;
  } catch (error) {
    await connection.query("ROLLBACK").catch((cause: Error) => (broken = cause));
    throw error;
  } finally {
    connection.off("error", ignore).release(broken);
  }
}
