import { readEntries, type Head, type StoredEntry } from "../adapters/store/entries";
import type { Db } from "../adapters/store/store";
import type { Entry } from "../kernel/all-commands";
import { append, type RealmLog } from "../kernel/realm-log";
import { RULES_VERSION } from "../kernel/versions/version";
import { assertHead } from "./checkpoints";
import type { Dependencies, Logged } from "./gateway";

export function entryIn({ crypto }: Pick<Dependencies, "crypto">, { leaf, objects }: StoredEntry): Entry {
  const entry = JSON.parse(leaf) as Entry;
  if (entry.v > RULES_VERSION)
    throw new Error("A newer version of Procura wrote this log. Upgrade to open it.");
  // The checkpoint covers objects only through their digests.
  if (Object.entries(objects ?? {}).some(([digest, content]) => crypto.digest(content) !== digest)) {
    throw new Error(
      `An object of entry ${entry.index} does not match its digest. It has been edited or damaged`,
    );
  }
  return entry;
}

/** Applies the stored entries that `realmLog` lacks, and checks the result against the signed head. */
export function catchUp(dependencies: Dependencies, db: Db, realm: string, realmLog: RealmLog, head: Head) {
  return applyStored(dependencies, realmLog, readEntries(db, realm, realmLog.state.size, head.size), head);
}

/** `catchUp`, given the entries. It adds each to `keep`. */
export async function applyStored(
  dependencies: Dependencies,
  realmLog: RealmLog,
  pages: AsyncIterable<StoredEntry[]>,
  head: Head,
  keep?: Logged[],
): Promise<void> {
  const { crypto } = dependencies;
  for await (const page of pages) {
    for (const stored of page) {
      const { leaf, objects, attachments } = stored;
      const recorded = append(realmLog, entryIn(dependencies, stored), leaf, { crypto, objects });
      keep?.push({ ...recorded, objects, attachments });
    }
  }
  assertHead(dependencies, realmLog, head);
}
