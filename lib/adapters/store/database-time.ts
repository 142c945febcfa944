import type { Store } from "./store";

interface DatabaseTime {
  time: number;
  /** The server is on the machine that connects to it, and so may well read the same clock. */
  isLocal: boolean;
}

/** What the database server's clock says. SQLite has none of its own. */
export async function databaseTime({ dialect, db }: Store): Promise<DatabaseTime | undefined> {
  if (dialect !== "postgresql") return undefined;
  const [row] = await db.$queryRaw<DatabaseTime[]>`
    SELECT (extract(epoch FROM clock_timestamp()) * 1000)::float8 AS "time",
      inet_client_addr() IS NOT DISTINCT FROM inet_server_addr() AS "isLocal"`;
  return row;
}
