import { readEntry, type Head, type StoredEntry } from "../../adapters/store/entries";
import { checkRole, type AgentCaller, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { formatReceipt } from "../../formats/tlog/receipt";
import type { Entry } from "../../kernel/all-commands";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { readIntent } from "../intents/read-intent";
import { entriesOfIntent } from "./bundle";
import { bestCheckpoint } from "./cosigned";
import { personOfEntry } from "./landmarks-projection";
import { READERS } from "./readers";
import { tellsOfOthers } from "./tells-of-others";
import { storedProver, type StoredLog } from "./tiles";

export const noSuchEntry = refuse("absent", "not_found", "There is no such entry");

export const entryAt = async ({ store, id }: StoredLog, index: string) =>
  /^\d{1,15}$/.test(index) ? readEntry(store.db, id, Number(index)) : undefined;

/** A `.tlog-proof` that carries its entry. */
export async function receiptOf(
  log: StoredLog,
  { size, checkpoint }: Head,
  { index, leaf }: StoredEntry,
): Promise<string> {
  const proof = await storedProver(log, size).inclusion(index);
  return formatReceipt(log.crypto, { extra: Buffer.from(leaf), index, proof, checkpoint });
}

const freshReceipt = async (gateway: Gateway, stored: StoredEntry) =>
  receiptOf(gateway, await bestCheckpoint(gateway, stored.index + 1), stored);

/** Besides auditors and admins, whoever signed an entry may have its receipt. */
export async function entryReceipt(
  gateway: Gateway,
  caller: PersonCaller,
  index: string,
): Promise<string | Refusal> {
  const stored = await entryAt(gateway, index);
  const refused = await checkRole(
    gateway,
    caller,
    stored && personOfEntry(JSON.parse(stored.leaf) as Entry) === caller.person ? "anyone" : READERS,
  );
  return refused ?? (stored ? freshReceipt(gateway, stored) : noSuchEntry);
}

/** Not what people and reviewers say among themselves, nor a statement, which tells of other payments. */
const AGENTS_TYPES = /^(intent\.(?!commented)|token\.)/;

interface IntentReceipt {
  index: number;
  /** The entries that the agent may have receipts for. */
  entries: number[];
  receipt: string;
}

/** For one entry of an agent's own intent: the one named, or else the latest. */
export async function intentReceipt(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
  entry?: string,
): Promise<IntentReceipt | Refusal> {
  const own = await readIntent(gateway, caller, id);
  if (isRefusal(own)) return own;
  const entries: StoredEntry[] = [];
  for (const stored of await entriesOfIntent(gateway, id)) {
    const logged = JSON.parse(stored.leaf) as Entry;
    if (logged.intent !== id || !AGENTS_TYPES.test(logged.type)) continue;
    if (!(await tellsOfOthers(gateway, caller, logged))) entries.push(stored);
  }
  const stored = entries.findLast(({ index }) => entry === undefined || String(index) === entry);
  if (!stored) return noSuchEntry;
  return {
    index: stored.index,
    entries: entries.map(({ index }) => index),
    receipt: await freshReceipt(gateway, stored),
  };
}
