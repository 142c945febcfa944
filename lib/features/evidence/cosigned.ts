import { setTimeout } from "node:timers/promises";
import { readHead, type Head } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { endorsementsOf } from "./endorsements";
import type { StoredLog } from "./tiles";

const WAIT_MS = 2500;
const POLL_MS = 100;

export interface WitnessStatus {
  vkey: string;
  /** The size and time of its last cosignature. */
  size: number;
  time?: number | undefined;
  /** Why its last answer was no cosignature. */
  fault?: string | undefined;
  /** It remembers too little to vouch for the database, and waits for something else to. */
  isBehind?: true;
}

interface Cosigned extends Head {
  witnesses: WitnessStatus[];
}

export async function readCosigned({ store, id }: StoredLog, db = store.db): Promise<Cosigned> {
  const row = await db.cosigned.findUnique({ where: { realm: id } });
  if (!row) return { size: 0, checkpoint: "", witnesses: [] };
  return {
    size: Number(row.size),
    checkpoint: row.checkpoint,
    witnesses: JSON.parse(row.witnesses) as WitnessStatus[],
  };
}

/** A slower replica never replaces a later checkpoint, or lowers the size that a witness has cosigned. */
export function saveCosigned(
  log: StoredLog,
  head: Head | undefined,
  witnesses: WitnessStatus[],
): Promise<void> {
  return log.store.write(async ({ db, lock }) => {
    await lock(`cosigned ${log.id}`);
    const stored = await readCosigned(log, db);
    const { size, checkpoint } = head && head.size >= stored.size ? head : stored;
    const merged = new Map(stored.witnesses.map((status) => [status.vkey, status]));
    for (const status of witnesses)
      merged.set(status.vkey, { ...status, size: Math.max(status.size, merged.get(status.vkey)?.size ?? 0) });
    const row = { size, checkpoint, witnesses: JSON.stringify([...merged.values()]) };
    await db.cosigned.upsert({ where: { realm: log.id }, create: { realm: log.id, ...row }, update: row });
  });
}

/**
 * A checkpoint over everything so far, with cosignatures if they come soon. Failing that, the last cosigned
 * one serves if it lacks only records of cosignatures and exports, and covers `atLeast` entries.
 */
async function latestHead(gateway: Gateway, atLeast: number): Promise<Head> {
  const { witnessed, needed } = await gateway.read(({ evidence }) => ({
    witnessed: evidence.witnessing.witnesses.length > 0,
    needed: Math.max(evidence.lastWork + 1, atLeast),
  }));
  const head = await readHead(gateway.store.db, gateway.id);
  if (!witnessed) return head;
  for (let waited = 0; ; waited += POLL_MS) {
    const { size, checkpoint } = await readCosigned(gateway);
    if (size >= head.size) return { size, checkpoint };
    if (waited >= WAIT_MS) return size >= needed ? { size, checkpoint } : head;
    await setTimeout(POLL_MS);
  }
}

/** The checkpoint for a reader, who may have pinned an earlier log key than the one that signed it. */
export async function bestCheckpoint(gateway: Gateway, atLeast = 0): Promise<Head> {
  const { size, checkpoint } = await latestHead(gateway, atLeast);
  return { size, checkpoint: checkpoint + (await endorsementsOf(gateway)) };
}
