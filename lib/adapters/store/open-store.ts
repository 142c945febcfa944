import { migrate } from "./migrate";
import type { Store } from "./store";

const DEFAULT_TIMEOUT_MS = 15_000;

export const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//.test(location);

/** Each dialect's driver and Prisma client is loaded only if it is used. */
async function connect(location: string, timeoutMs: number): Promise<Store> {
  return isPostgresUrl(location)
    ? (await import("./postgres")).openPostgres(location, timeoutMs)
    : (await import("./sqlite")).openSqlite(location);
}

/**
 * Opens a PostgreSQL URL or the path of a SQLite file, and brings its tables up to date. `timeoutMs` is how long
 * PostgreSQL may stay silent.
 */
export async function openStore(location: string, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Store> {
  const store = await connect(location, timeoutMs);
  try {
    await migrate(store);
  } catch (error) {
    await store.close();
    throw error;
  }
  return store;
}

export async function withStore<T>(location: string, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(location);
  return use(store).finally(store.close);
}
