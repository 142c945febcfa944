import { open, rm } from "node:fs/promises";
import { join } from "node:path";
import { newSalt } from "../../adapters/keys/salt";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Bytes } from "../../formats/file-problems";
import { refuse, type Refusal } from "../../kernel/refusal";
import { importBankFile, type Imported, type ImportProgress } from "./import-file";
import { storedFile } from "./inbox";

/** Imports a bank file on a person's word. It is kept on disk only while it is being read. */
export async function uploadBankFile(
  gateway: Gateway,
  caller: PersonCaller,
  name: string,
  bytes: Bytes,
  onProgress?: (progress: ImportProgress) => void,
): Promise<Imported | Refusal> {
  const fault = await checkRole(gateway, caller, ["admin", "approver"]);
  if (fault) return fault;
  const path = join(gateway.folder, `upload-${newSalt()}`);
  const handle = await open(path, "wx+", 0o600);
  try {
    // Unlinked at once, so that not even a crash leaves it behind.
    await rm(path);
    let size = 0;
    for await (const piece of bytes) {
      if ((size += piece.length) > MAX_FILE_BYTES)
        return refuse("too_large", FILE_TOO_LARGE.code, FILE_TOO_LARGE.message);
      await handle.appendFile(piece);
    }
    return await importBankFile(gateway, storedFile(handle, name, size), {
      uploadedBy: caller.person,
      onProgress,
    });
  } finally {
    await handle.close();
  }
}
