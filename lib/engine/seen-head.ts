import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { queryEntries, type Head } from "../adapters/store/entries";
import { readJsonFile, writeJsonFile } from "../adapters/store/json-file";
import type { Bulk } from "../adapters/store/store";
import type { RealmLog } from "../kernel/realm-log";
import { refuse, type Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import { leafHash } from "../kernel/tlog/merkle";
import type { Dependencies } from "./gateway";

/** A head that is known to have been committed. */
interface Seen extends Head {
  /** The leaf hash of its last entry, which is chained to every earlier one. */
  prev: string | null;
}

const lostPath = (folder: string, realm: string) => join(folder, `lost.${realm}.json`);

/** For the operator who has accounted for the entries that a database lost. */
export const forgetLoss = (folder: string, realm: string) => rmSync(lostPath(folder, realm), { force: true });

const lossOf = ({ size }: Seen) => `The database lacks some of the ${size} entries that this server has seen`;

const REMEDY =
  "Stop every replica, and start them on the database that holds those entries. If it is gone, " +
  'restart this server, freeze the realm, reconcile with the bank and then run "procura vouch"';

const rolledBack = (seen: Seen) => refuse("unavailable", "log_rolled_back", `${lossOf(seen)}. ${REMEDY}`);

/**
 * A failover to a lagging standby gives a log that is well signed and has forgotten payments. Only someone who saw
 * the later head can tell, so a process remembers the latest, whatever else it discards after a failed commit.
 */
export function seenHead({ crypto, folder, alerts, log }: Dependencies, realm: string) {
  const path = lostPath(folder, realm);
  let seen: Seen = { size: 0, checkpoint: "", prev: null };
  let halt: Refusal | undefined;
  /** What an earlier process on this folder halted over. The witnesses may not have seen it yet. */
  let lost = readJsonFile<Seen>(path);

  async function holds(sql: Bulk, head: Head, { size, checkpoint, prev }: Seen): Promise<boolean> {
    if (head.size < size) return false;
    if (size === 0 || head.checkpoint === checkpoint) return true;
    for await (const [last] of queryEntries(sql, realm, size - 1, size))
      if (last && crypto.toBase64(leafHash(crypto, last.leaf), "base64") === prev) return true;
    return false;
  }

  function alert(missed: Seen) {
    const title = `Nothing is being authorized or sent. ${lossOf(missed)}`;
    alerts.raise({ realm, type: "log.rolled_back", title, lines: [`${REMEDY}.`] });
  }

  function assertNotHalted(): void {
    if (!halt) return;
    alert(seen);
    throw new Error(halt.message);
  }

  return {
    /** Set for as long as the process lives. */
    halt: () => halt,
    assertNotHalted,

    /** `realmLog` must hold exactly the committed entries that `head` signs. */
    note(head: Head, { prev }: RealmLog): void {
      seen = { ...head, prev };
    },

    /** Halts and throws, unless the stored log begins with all that has been seen. */
    async check(sql: Bulk, head: Head): Promise<void> {
      if (await holds(sql, head, seen)) return;
      halt = rolledBack(seen);
      try {
        if (!existsSync(path)) writeJsonFile(path, seen);
      } catch (error) {
        log.error({ err: error, realm }, "The halt could not be saved, so a restart would end it");
      }
      assertNotHalted();
    },

    /** At start-up. An earlier halt ends if the database that it missed is back. */
    async checkEarlierLoss(sql: Bulk): Promise<void> {
      if (lost && (await holds(sql, seen, lost))) forgetLoss(folder, realm);
      else if (lost) alert(lost);
    },

    /** Why nothing may be authorized after an earlier halt. Freezes and revocations still work. */
    earlierLoss({ evidence }: RealmState): Refusal | undefined {
      // A log that has diverged is halted on every replica, and its admins need a server that is ready.
      if (lost && evidence.divergence) forgetLoss(folder, realm);
      if (lost && !existsSync(path)) lost = undefined;
      return lost && rolledBack(lost);
    },
  };
}
