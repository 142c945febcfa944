import { mkdir, rename, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  paymentFiles,
  paymentGroups,
  writeTransfers,
  type FileFormat,
  type Payment,
} from "../../formats/iso20022/write-transfers";
import { bulk } from "../store/bulk";
import type { Cell, Store } from "../store/store";
import { exists, isMissing, randomId, syncFolder, type BankFolder } from "./bank-folder";

/** What became of an order: the file that holds it, or the code with which it was refused. */
export interface Filed {
  intent: string;
  file: string | null;
  /** The id of the folder in which the file was staged. */
  folder: string | null;
  executeOn: string | null;
  refusal: string | null;
}

/** In place of a refusal's code: a database that has since been lost may have filed this order. */
export const MAYBE_SENT = "maybe_sent";

export type Fileable = Payment | { id: string; refusal: string };

/** `elsewhere`: this process lacks the folder in use. `lost`: the file was staged in one that is no longer used. */
export type Fate = "handed_over" | "withdrawn" | "elsewhere" | "lost";

/**
 * Puts each payment in the outbox at most once. A file is written to `staging` under a new name, and the database
 * commits which payments it holds. Then one rename decides its fate, whoever races for it: into the outbox, or
 * aside as withdrawn. Whoever collects the outbox may delete it at once, so a file has been handed over when the
 * very folder that staged it has it under neither name.
 */
export function bankOutbox(store: Store, realm: string, folder: BankFolder, format: FileFormat) {
  const stagedPath = (file: string) => join(folder.staging, `${file}.xml`);
  const withdrawnPath = (file: string) => join(folder.staging, `${file}.withdrawn`);

  const filedAmong = async (ids: string[], db = store.db) => {
    const rows = await bulk(store, db).query<Filed>(
      `SELECT "intent", "file", "folder", "executeOn", "refusal" FROM "FiledPayment" WHERE "intent" IN (VALUES ?)`,
      ids.map((id) => [id]),
    );
    return new Map(rows.map((row) => [row.intent, row]));
  };

  const INSERT = `INSERT INTO "FiledPayment" ("intent", "realm", "file", "folder", "group", "executeOn", "refusal") VALUES ?`;
  const refusalRow = (id: string, refusal: string): Cell[] => [id, realm, null, null, null, null, refusal];

  async function move({ file, folder: stagedIn }: Filed, fate: "handed_over" | "withdrawn"): Promise<Fate> {
    const target = fate === "withdrawn" ? withdrawnPath(file!) : join(folder.outbox, `${file}.xml`);
    try {
      await rename(stagedPath(file!), target);
      return fate;
    } catch (error) {
      if (!isMissing(error) || (await exists(stagedPath(file!)))) throw error;
    }
    if (await exists(withdrawnPath(file!))) return "withdrawn";
    return folder.locked(async (_db, id) => (!id ? "elsewhere" : id === stagedIn ? "handed_over" : "lost"));
  }

  return {
    filedAmong,

    async paymentsIn(file: string): Promise<string[]> {
      const rows = await store.db.filedPayment.findMany({ where: { realm, file }, select: { intent: true } });
      return rows.map(({ intent }) => intent);
    },

    /** Stages the files for each list, of those of its orders that no earlier call has dealt with. */
    stage: (lists: Fileable[][], createdAtMs: number) =>
      folder.write(async (db, folderId) => {
        const earlier = await filedAmong(
          lists.flat().map(({ id }) => id),
          db,
        );
        const rows: Cell[][] = [];
        const files = new Map<string, string>();
        for (const orders of lists) {
          const fresh = orders.filter(({ id }) => !earlier.has(id));
          // A refusal is kept too, so that a replica with another clock cannot send what this one refused.
          for (const order of fresh) if ("refusal" in order) rows.push(refusalRow(order.id, order.refusal));
          const payments = fresh.filter((order): order is Payment => !("refusal" in order));
          for (const together of folderId ? paymentFiles(format.profile, payments) : []) {
            const messageId = randomId();
            files.set(messageId, writeTransfers({ ...format, messageId, createdAtMs, payments: together }));
            for (const [group, members] of paymentGroups(messageId, together, format.profile))
              for (const { id, executeOn } of members)
                rows.push([id, realm, messageId, folderId!, group, executeOn, null]);
          }
        }
        // If the commit fails, no row names these files, so they never leave `staging`.
        await Promise.all(
          [...files].map(([file, content]) =>
            writeFile(stagedPath(file), content, { flush: true, mode: 0o640 }),
          ),
        );
        if (rows.length > 0) await bulk(store, db).run(INSERT, rows);
        return files.size > 0;
      }),

    /** Moves a staged file to the outbox, unless its fate has been decided. */
    async release(filed: Filed): Promise<Fate> {
      await mkdir(folder.outbox, { recursive: true, mode: 0o770 });
      return move(filed, "handed_over");
    },

    /**
     * Keeps a staged file from ever leaving, unless it has. The payments in `refusals` are then refused for good,
     * and the rest are free to be filed anew.
     */
    async withdraw(filed: Filed, refusals: Map<string, string>): Promise<Fate> {
      const fate = await move(filed, "withdrawn");
      if (fate !== "withdrawn") return fate;
      await syncFolder(folder.staging);
      // The name stays, or the file would seem to have been handed over.
      await truncate(withdrawnPath(filed.file!));
      await folder.locked(async (db) => {
        const { count } = await db.filedPayment.deleteMany({ where: { realm, file: filed.file } });
        const rows = [...refusals].map(([id, refusal]) => refusalRow(id, refusal));
        if (count > 0 && rows.length > 0) await bulk(store, db).run(INSERT, rows);
      });
      return fate;
    },

    /** Makes the releases so far last through a power cut. */
    async sync(): Promise<void> {
      await syncFolder(folder.outbox);
      await syncFolder(folder.staging);
    },
  };
}
