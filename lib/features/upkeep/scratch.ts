import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";

export const SCRATCH_PREFIX = ".scratch-";

/** Lends a folder inside the data folder, which has the room and the protection that a copy of its data needs. */
export async function withScratch<T>(folder: string, work: (scratch: string) => Promise<T>): Promise<T> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const scratch = mkdtempSync(join(folder, SCRATCH_PREFIX));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
