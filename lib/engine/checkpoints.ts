import type { Head } from "../adapters/store/entries";
import { logOrigin } from "../kernel/evidence/log-origin";
import type { RealmLog } from "../kernel/realm-log";
import { isRefusal } from "../kernel/refusal";
import { openCheckpoint, signCheckpoint } from "../kernel/tlog/checkpoint";
import { rootOf } from "../kernel/tlog/frontier";
import { vkeyOf } from "../kernel/tlog/note";
import type { Dependencies } from "./gateway";

export function logSigners({ keyring }: Dependencies, { state }: RealmLog) {
  const signers = state.logKeys.flatMap((key) => keyring.find(key) ?? []);
  if (signers.length === 0) throw new Error("The realm's log key is not among this server's keys");
  return signers;
}

export function headOf(dependencies: Dependencies, realmLog: RealmLog): Head {
  const { size } = realmLog.state;
  const checkpoint = {
    origin: logOrigin(realmLog.state),
    size,
    root: rootOf(dependencies.crypto, realmLog.frontier),
  };
  return {
    size,
    checkpoint: signCheckpoint(dependencies.crypto, checkpoint, logSigners(dependencies, realmLog)),
  };
}

/** Throws unless the stored head is a checkpoint over exactly this log, signed by a key that we hold. */
export function assertHead(dependencies: Dependencies, realmLog: RealmLog, head: Head): void {
  const { crypto } = dependencies;
  const { size } = realmLog.state;
  if (size === 0 && head.size === 0) return;
  const vkeys = logSigners(dependencies, realmLog).map(({ publicKey }) =>
    vkeyOf(crypto, logOrigin(realmLog.state), publicKey),
  );
  const checkpoint = openCheckpoint(crypto, head.checkpoint, vkeys);
  if (
    isRefusal(checkpoint) ||
    checkpoint.size !== size ||
    Buffer.compare(checkpoint.root, rootOf(crypto, realmLog.frontier)) !== 0
  ) {
    throw new Error("The stored log does not match its signed checkpoint. It has been edited or damaged");
  }
}
