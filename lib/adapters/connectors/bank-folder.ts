import { randomBytes } from "node:crypto";
import { access, constants, mkdir, open, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Db, Store } from "../store/store";

/** An operator makes a file of this name to say that the folder which was in use is gone for good. */
const ADOPTION_FILE = "use-this-folder";

export const randomId = () => randomBytes(16).toString("hex");

export const isMissing = (error: unknown) => (error as NodeJS.ErrnoException).code === "ENOENT";

export const exists = (path: string) =>
  access(path).then(
    () => true,
    (error: unknown) => (isMissing(error) ? false : Promise.reject(error)),
  );

export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

export type BankFolder = ReturnType<typeof bankFolder>;

/**
 * The one folder from which a connector's payment files leave. The database names an empty file, the mark, that
 * only that folder holds. The mark changes whenever files are staged, so a copy of the folder does not pass for it.
 */
export function bankFolder(store: Store, realm: string, connector: string, path: string) {
  const [staging, outbox] = [join(path, "staging"), join(path, "outbox")];
  const where = { realm_connector: { realm, connector } };
  const markPath = (mark: string) => join(staging, `${mark}.mark`);
  const elsewhere =
    `The payment files of ${connector} leave from a folder that this server does not have, so it sends none. ` +
    `Mount that folder at ${path}. If it is lost for good, create the empty file ${join(path, ADOPTION_FILE)}`;

  async function newMark(db: Db, id: string): Promise<void> {
    const mark = randomId();
    await writeFile(markPath(mark), "");
    await syncFolder(staging);
    await db.bankFolder.upsert({ where, create: { realm, connector, id, mark }, update: { id, mark } });
  }

  /** `id` is undefined unless this process has the folder that is in use. */
  const locked = <T>(work: (db: Db, id: string | undefined, mark: string | undefined) => Promise<T>) =>
    store.write(async ({ db, lock }) => {
      await lock(`outbox ${realm}`);
      const used = await db.bankFolder.findUnique({ where });
      return work(db, used && (await exists(markPath(used.mark))) ? used.id : undefined, used?.mark);
    });

  /** Undefined while no folder is in use. */
  async function isInUse(): Promise<boolean | undefined> {
    for (let before; ;) {
      const used = await store.db.bankFolder.findUnique({ where });
      if (!used) return undefined;
      if (await exists(markPath(used.mark))) return true;
      // Another process may have changed the mark between the two reads.
      if (used.mark === before) return false;
      before = used.mark;
    }
  }

  async function diskFault(): Promise<string | undefined> {
    try {
      await mkdir(staging, { recursive: true, mode: 0o750 });
      await mkdir(outbox, { recursive: true, mode: 0o770 });
      await access(outbox, constants.W_OK);
      const probe = join(staging, `${randomId()}.probe`);
      await writeFile(probe, "probe").finally(() => rm(probe, { force: true }));
      if ((await stat(staging)).dev === (await stat(outbox)).dev) return undefined;
      return `${staging} and ${outbox} must be on one file system`;
    } catch (error) {
      return `No payment file can be written below ${path}: ${(error as NodeJS.ErrnoException).code}`;
    }
  }

  return {
    staging,
    outbox,
    locked,

    /** Runs `work` under the lock. If it wrote files, the mark changes in the same commit. */
    async write(work: (db: Db, id: string | undefined) => Promise<boolean>): Promise<void> {
      const replaced = await locked(async (db, id, mark) => {
        if (!(await work(db, id))) return undefined;
        await newMark(db, id!);
        return mark;
      });
      if (replaced) await rm(markPath(replaced), { force: true });
    },

    /** Changes nothing. */
    mismatch: async () => ((await isInUse()) === false ? elsewhere : undefined),

    /** Why no file could leave from here. The first process to ask makes its folder the one in use. */
    async fault(): Promise<string | undefined> {
      const [fault, inUse] = [await diskFault(), await isInUse()];
      if (fault || inUse) return fault;
      const adoption = join(path, ADOPTION_FILE);
      if (inUse === false && !(await exists(adoption))) return elsewhere;
      return locked(async (db, id, mark) => {
        if (id) return undefined;
        if (mark && !(await exists(adoption))) return elsewhere;
        await rm(adoption, { force: true });
        await newMark(db, randomId());
        return undefined;
      });
    },

    /** After a restore, what a folder lacks says nothing of what was handed over. */
    forget: () => store.write(({ db }) => db.bankFolder.deleteMany({ where: { realm, connector } })),
  };
}
