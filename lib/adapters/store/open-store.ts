import { migrate } from "./migrate";
import { openPostgres } from "./postgres";
import { openSqlite } from "./sqlite";
import type { Store } from "./store";

/** Opens a PostgreSQL URL or the path of a SQLite file, and brings its tables up to date. */
export async function openStore(location: string): Promise<Store> {
  const store = await (/^postgres(ql)?:\/\//.test(location) ? openPostgres(location) : openSqlite(location));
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
