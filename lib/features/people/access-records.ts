import type { Db } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, type Refusal } from "../../kernel/refusal";

export const NEVER = Number.MAX_SAFE_INTEGER;

/** One kind of record outside the log. A record is as good as absent once it has expired. */
export function accessRecords<T extends { expires: number }>(kind: string) {
  const live = (gateway: Gateway) => ({ realm: gateway.id, kind, expires: { gt: gateway.now() } });

  async function get(gateway: Gateway, key: string, db: Db = gateway.store.db): Promise<T | undefined> {
    const row = await db.accessRecord.findFirst({ where: { ...live(gateway), key } });
    return row ? (JSON.parse(row.value) as T) : undefined;
  }

  /** Replaces a record with what `change` makes of it, with no other writer in between on any replica. */
  function update(gateway: Gateway, key: string, change: (current: T | undefined) => T | Refusal) {
    const realm = gateway.id;
    return gateway.store.write(async ({ db, lock }): Promise<T | Refusal> => {
      await lock(`access ${realm} ${kind}`);
      const next = change(await get(gateway, key, db));
      if (isRefusal(next)) return next;
      const stale = [{ key }, { expires: { lte: gateway.now() } }];
      await db.accessRecord.deleteMany({ where: { realm, kind, OR: stale } });
      await db.accessRecord.create({
        data: { realm, kind, key, value: JSON.stringify(next), expires: next.expires },
      });
      return next;
    });
  }

  return {
    get,
    update,
    put: async (gateway: Gateway, key: string, value: T) => void (await update(gateway, key, () => value)),
    async list(gateway: Gateway): Promise<(T & { id: string })[]> {
      const rows = await gateway.store.db.accessRecord.findMany({
        where: live(gateway),
        orderBy: { expires: "asc" },
      });
      return rows.map(({ key, value }) => ({ ...(JSON.parse(value) as T), id: key }));
    },
    /** Without a key, removes them all. */
    async remove({ store, id: realm }: Gateway, key?: string): Promise<void> {
      await store.write(({ db }) => db.accessRecord.deleteMany({ where: { realm, kind, key } }));
    },
  };
}
