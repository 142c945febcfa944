import { randomBytes } from "node:crypto";
import { access, mkdir, open, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { paymentGroups, writeTransfers, type Payment } from "../../formats/iso20022/write-transfers";
import type { TransferVersion } from "../../kernel/catalogue/connector";
import { bulk } from "../store/bulk";
import type { Store } from "../store/store";

/** What became of an order: the file that holds it, or the code with which it was refused. */
export interface Filed {
  intent: string;
  file: string | null;
  executeOn: string | null;
  refusal: string | null;
}

/** In place of a refusal's code: a database that has since been lost may have filed this order. */
export const MAYBE_SENT = "maybe_sent";

export type Fileable = Payment | { id: string; refusal: string };

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/**
 * Puts each payment in the outbox exactly once. A file is written to `staging` under a new name, the database
 * commits which payments it holds, and only then is it renamed. Whoever collects the outbox may delete it at
 * once: its absence from `staging` is what shows that it was handed over.
 */
export function bankOutbox(store: Store, realm: string, folder: string, version: TransferVersion) {
  const [staging, outbox] = [join(folder, "staging"), join(folder, "outbox")];

  const filedAmong = async (ids: string[], db = store.db) => {
    const rows = await bulk(store, db).query<Filed>(
      `SELECT "intent", "file", "executeOn", "refusal" FROM "FiledPayment" WHERE "intent" IN (VALUES ?)`,
      ids.map((id) => [id]),
    );
    return new Map(rows.map((row) => [row.intent, row]));
  };

  return {
    filedAmong,

    /** Stages one file for those of the orders that no earlier call has dealt with. */
    stage: (orders: Fileable[], createdAtMs: number) =>
      store.write(async ({ db, lock }) => {
        await lock(`outbox ${realm}`);
        const earlier = await filedAmong(
          orders.map(({ id }) => id),
          db,
        );
        const fresh = orders.filter(({ id }) => !earlier.has(id));
        const payments = fresh.filter((order): order is Payment => !("refusal" in order));
        const messageId = randomBytes(16).toString("hex");
        if (payments.length > 0) {
          // If the commit fails, no row names this file, so it never leaves `staging`.
          await mkdir(staging, { recursive: true, mode: 0o750 });
          const content = writeTransfers({ version, messageId, createdAtMs, payments });
          await writeFile(join(staging, `${messageId}.xml`), content, { flush: true, mode: 0o640 });
          await syncFolder(staging);
        }
        // A refusal is kept too, so that a replica with another clock cannot send what this one refused.
        const refused = fresh.flatMap((order) =>
          "refusal" in order ? [[order.id, realm, null, null, null, order.refusal]] : [],
        );
        const filed = [...paymentGroups(messageId, payments)].flatMap(([group, members]) =>
          members.map(({ id, executeOn }) => [id, realm, messageId, group, executeOn, null]),
        );
        await bulk(store, db).run(
          `INSERT INTO "FiledPayment" ("intent", "realm", "file", "group", "executeOn", "refusal") VALUES ?`,
          [...filed, ...refused],
        );
      }),

    /** Moves a staged file to the outbox, unless that has been done. */
    async release(file: string): Promise<void> {
      // A replica without the shared folder must not take the file's absence for delivery.
      await access(staging);
      await mkdir(outbox, { recursive: true, mode: 0o770 });
      try {
        await rename(join(staging, `${file}.xml`), join(outbox, `${file}.xml`));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
      await syncFolder(outbox);
      await syncFolder(staging);
    },
  };
}
