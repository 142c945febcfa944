import { endorsedKeys } from "../formats/tlog/endorsement";
import { isRefusal } from "../kernel/refusal";
import { openCheckpoint } from "../kernel/tlog/checkpoint";
import { parseNote, type Note } from "../kernel/tlog/note";
import type { Verifier } from "./audit";
import { checkCosigned } from "./cosigned";
import { emptyResults, incomplete, invalid, type Finding } from "./report";
import { pinnedLogKeys } from "./trust";

/** With no log to say which keys count, the pinned ones do, and those that they endorsed. `signed` is a checkpoint. */
export function checkPinnedKey(
  verifier: Pick<Verifier, "crypto" | "trust">,
  signed: string,
): Finding | undefined {
  const { crypto, trust } = verifier;
  const origin = signed.slice(0, signed.indexOf("\n"));
  const known = endorsedKeys(crypto, trust.genesis, pinnedLogKeys(trust), parseNote(crypto, signed) as Note);
  const opened = openCheckpoint(
    crypto,
    signed,
    known.filter((vkey) => vkey.startsWith(`${origin}+`)),
  );
  if (!isRefusal(opened)) {
    const message = `The checkpoint is of ${origin}, not of ${trust.origin}. One log succeeded the other after entries were lost`;
    return origin === trust.origin ? undefined : incomplete("consistency", null, "log_succeeded", message);
  }
  // Witnesses cosign only what a key that they follow has signed, so this is no stranger's.
  const isWitnessed =
    opened.code === "unknown_note_key" &&
    origin === trust.origin &&
    checkCosigned(verifier, signed, undefined, emptyResults()) !== undefined;
  return isWitnessed
    ? incomplete(
        "checkpoint",
        null,
        "unknown_log_key",
        "The pinned witnesses cosigned the checkpoint, but nothing here leads from the pinned log key to the one that signed it. Export again, or add that key under rotatedKeys",
      )
    : invalid(
        "checkpoint",
        null,
        "bad_checkpoint_signature",
        "The checkpoint is signed neither by a pinned log key nor by one that such a key endorsed",
      );
}
