import { open, rm, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";

/** Lends a file that has no name, so that not even a crash leaves it behind. */
export async function withScratchFile<T>({ folder }: Gateway, use: (handle: FileHandle) => Promise<T>) {
  const path = join(folder, `upload-${newSalt()}`);
  const handle = await open(path, "wx+", 0o600);
  try {
    await rm(path);
    return await use(handle);
  } finally {
    await handle.close();
  }
}

/** Puts a JSON value aside on disk, and gives the function that fetches it back. */
export type Spool = <T>(value: T) => Promise<() => Promise<T>>;

export function spoolIn(handle: FileHandle): Spool {
  let end = 0;
  return async <T>(value: T) => {
    const bytes = Buffer.from(JSON.stringify(value));
    const [position, { length }] = [end, bytes];
    end += length;
    await handle.appendFile(bytes);
    return fetcher<T>(handle, position, length);
  };
}

// Apart from `spoolIn`, whose scope would keep the bytes in memory.
const fetcher =
  <T>(handle: FileHandle, position: number, length: number) =>
  async () =>
    JSON.parse((await handle.read({ buffer: Buffer.alloc(length), position })).buffer.toString()) as T;
