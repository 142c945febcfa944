import { mkdir, open, readdir, rename, writeFile, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import type { StoredFile } from "../../formats/read-bank-file";
import { isRefusal } from "../../kernel/refusal";
import { importBankFile } from "./import-file";
import { bankFolderOf } from "./iso20022-connector";

/** A file that changed more recently than this may still be arriving. */
const QUIET_MS = 2000;
const ARRIVING = /^\.|\.(part|partial|filepart|tmp)$/i;
export const WHY = ".refused.txt";

export const fileBanksOf = (gateway: Gateway) =>
  [...gateway.peek().connectors.values()].flatMap(({ id, type }) => (type === "iso20022" ? id : []));

/** Another replica may have moved the file first. */
export const unlessGone = (error: NodeJS.ErrnoException) =>
  error.code === "ENOENT" ? undefined : Promise.reject(error);

/** Reads by position, so the handle can be read again, and stays good if the file is renamed or removed. */
export function storedFile(handle: FileHandle, name: string, size: number): StoredFile {
  return {
    name,
    size,
    async *open() {
      for (let position = 0; position < size;) {
        const { buffer, bytesRead } = await handle.read({ buffer: Buffer.allocUnsafe(65_536), position });
        if (bytesRead === 0) return;
        position += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    },
  };
}

async function collect(gateway: Gateway, folder: string, name: string, signal?: AbortSignal): Promise<void> {
  const path = join(folder, "inbox", name);
  const handle = await open(path).catch(unlessGone);
  if (!handle) return;
  try {
    const { size, mtimeMs } = await handle.stat();
    if (Math.abs(Date.now() - mtimeMs) < QUIET_MS) return;
    const result = await importBankFile(gateway, storedFile(handle, name, size), { signal });
    if (isRefusal(result) && result.refused !== "invalid")
      return gateway.log.warn({ code: result.code }, "A bank file will be imported again later");
    const shelf = join(folder, isRefusal(result) ? "refused" : "imported");
    // Banks use the same name every day.
    const kept = join(shelf, `${new Date().toISOString().replaceAll(":", "")}-${name.slice(-50)}`);
    await mkdir(shelf, { recursive: true, mode: 0o750 });
    if (isRefusal(result)) {
      gateway.log.error({ code: result.code, file: kept }, "A bank file was refused");
      await writeFile(kept + WHY, `${result.message}\n`);
    }
    await rename(path, kept).catch(unlessGone);
  } finally {
    await handle.close();
  }
}

/** Imports what has arrived in each ISO 20022 connector's inbox, and moves it to `imported` or `refused`. */
export async function collectInboxes(gateway: Gateway, signal?: AbortSignal): Promise<void> {
  for (const connector of fileBanksOf(gateway)) {
    const folder = bankFolderOf(gateway, connector);
    await mkdir(join(folder, "inbox"), { recursive: true, mode: 0o770 });
    const arrived = (await readdir(join(folder, "inbox"), { withFileTypes: true })).filter(
      (file) => file.isFile() && !ARRIVING.test(file.name),
    );
    for (const name of arrived.map((file) => file.name).sort()) {
      await collect(gateway, folder, name, signal).catch((error: unknown) =>
        gateway.log.error({ err: error, connector }, "A bank file could not be read"),
      );
    }
  }
}

export function startInboxes(gateway: Gateway): Service {
  const stopping = new AbortController();
  const polling = repeat(gateway.log, QUIET_MS, () => collectInboxes(gateway, stopping.signal));
  return { stop: () => (stopping.abort(), polling.stop()) };
}
