import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Bytes } from "../../formats/file-problems";
import { refuse, type Refusal } from "../../kernel/refusal";
import { importBankFile, type Imported, type ImportProgress } from "./import-file";
import { storedFile } from "./inbox";
import { withScratchFile } from "./scratch-file";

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
  return withScratchFile(gateway, async (handle) => {
    let size = 0;
    for await (const piece of bytes) {
      if ((size += piece.length) > MAX_FILE_BYTES)
        return refuse("too_large", FILE_TOO_LARGE.code, FILE_TOO_LARGE.message);
      await handle.appendFile(piece);
    }
    return importBankFile(gateway, storedFile(handle, name, size), {
      uploadedBy: caller.person,
      onProgress,
    });
  });
}
