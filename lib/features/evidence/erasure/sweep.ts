import { setImmediate } from "node:timers/promises";
import { readEntries, readEntriesAt, type StoredEntry } from "../../../adapters/store/entries";
import type { Db } from "../../../adapters/store/store";
import type { Gateway } from "../../../engine/gateway";
import { repeat, type Service } from "../../../engine/repeat";
import { isErasedBy, whereaboutsIn } from "../../../formats/entries/data-subject";
import type { Entry } from "../../../kernel/all-commands";
import type { Erasure } from "../../../kernel/evidence/state";
import { deleteUploads } from "../../intents/documents/store-document";
import { belongingsAround } from "./belongings";
import { forgetEntry, forgetLines, forgetSubject, forgetUploads } from "./forget";
import { splitStatements } from "./split-statements";
import { surveyUploads } from "./uploads";

const EVERY_MS = 1000;
/** On SQLite payments wait for each write. */
const ENTRIES_A_WRITE = 10;

/** After a rewrite that could not be made, as while a backup is being taken. */
const AGAIN_AFTER_MS = 60_000;

export const MAY_NOT_REWRITE =
  'This role may not rewrite the files. Run "procura erase" as the owner of the database and its tables';

/** Those that have left the tables and wait only for the rewrite, so that trying again reads no log. */
const cleared = new WeakSet<Erasure>();

/** Reads the whole log, by the very rule with which the verifier will excuse what is missing. */
async function sweep(gateway: Gateway, erasure: Erasure, signal: AbortSignal | undefined) {
  const { store, id: realm } = gateway;
  const { subject, before, spared } = erasure;
  const belongings = await belongingsAround(gateway, [subject, ...spared.values()]);
  const uploads = await surveyUploads(gateway, erasure, belongings);
  const split = await splitStatements(gateway);

  function doomedIn({ leaf, objects, attachments = {} }: StoredEntry): string[] {
    const digests = Object.keys(attachments);
    if (digests.length === 0) return [];
    const placeOf = whereaboutsIn(JSON.parse(leaf) as Entry, objects, belongings);
    return digests.filter((digest) => isErasedBy(erasure, placeOf(digest)));
  }

  async function erase(db: Db, stored: StoredEntry) {
    const doomed = new Set(doomedIn(stored));
    if (doomed.size === 0) return;
    const all = Object.entries(stored.attachments ?? {});
    const erased = all.filter(([digest]) => doomed.has(digest)).map(([, content]) => content);
    await forgetUploads(db, realm, erased, uploads.held);
    const entry = JSON.parse(stored.leaf) as Entry;
    await forgetEntry(db, realm, entry, doomed);
    await forgetLines(db, realm, entry, doomed, split);
    const attachments = JSON.stringify(Object.fromEntries(all.filter(([digest]) => !doomed.has(digest))));
    await db.entry.updateMany({ where: { realm, index: stored.index }, data: { attachments } });
  }

  for await (const page of readEntries(store.db, realm, 0, before)) {
    const indexes = page.filter((stored) => doomedIn(stored).length > 0).map((stored) => stored.index);
    for (let start = 0; start < indexes.length; start += ENTRIES_A_WRITE) {
      // An entry loses its attachments together with their copies, so a sweep that is cut off can start again.
      await store.write(async ({ db, lock }) => {
        await lock(`erasure ${realm}`);
        for (const stored of await readEntriesAt(db, realm, indexes.slice(start, start + ENTRIES_A_WRITE)))
          await erase(db, stored);
      });
      await setImmediate();
    }
    if (signal?.aborted) return;
  }
  for (const upload of uploads.naming) await store.write(({ db }) => deleteUploads(db, [upload]));
  await store.write(({ db }) => forgetSubject(db, realm, subject, before));
  cleared.add(erasure);
}

/** The entries whose erasures have been carried out. */
export async function sweptErasures({ store, id: realm }: Gateway): Promise<Set<number>> {
  return new Set((await store.db.sweep.findMany({ where: { realm } })).map(({ entry }) => Number(entry)));
}

/** One rewrite serves them all. Only then is an erasure said to be done. */
async function rewrite(
  { store, id: realm, alerts }: Gateway,
  erasures: Erasure[],
  signal: AbortSignal | undefined,
) {
  const unfinished = (why: string) =>
    alerts.raise({
      type: "erasure.unfinished",
      title: "Erased data has left the tables, but may still be in the database's files",
      lines: [`${why}.`],
      realm,
      key: String(erasures.at(-1)!.index),
    });
  const isRewritten = await store.compact(signal).catch((error: Error) => {
    if (signal?.aborted) return false;
    unfinished(`${error.message}. The server tries again every minute`);
    throw error;
  });
  if (signal?.aborted) return;
  if (!isRewritten) return unfinished(MAY_NOT_REWRITE);
  await store.write(async ({ db, lock }) => {
    await lock(`erasure ${realm}`);
    for (const { index: entry } of erasures)
      await db.sweep.upsert({
        where: { realm_entry: { realm, entry } },
        create: { realm, entry },
        update: {},
      });
  });
}

/** Carries out every erasure that the log orders and that is still to be done. Resolves to how many it orders. */
export async function sweepErasures(gateway: Gateway, signal?: AbortSignal): Promise<number> {
  const erasures = await gateway.read(({ evidence }) => [...evidence.erasures]);
  const swept = await sweptErasures(gateway);
  const waiting = erasures.filter(({ index }) => !swept.has(index));
  for (const erasure of waiting) if (!cleared.has(erasure)) await sweep(gateway, erasure, signal);
  for (const cache of gateway.caches) cache.clear();
  if (waiting.length > 0 && !signal?.aborted) await rewrite(gateway, waiting, signal);
  return erasures.length;
}

export function startErasing(gateway: Gateway): Service {
  const stopping = new AbortController();
  const { elapsed } = gateway.clock;
  let [tried, againAt] = [0, Infinity];
  const sweeps = repeat(gateway.log, EVERY_MS, async () => {
    const { length } = gateway.peek().evidence.erasures;
    if (length === tried && elapsed() < againAt) return;
    [tried, againAt] = [length, Infinity];
    await sweepErasures(gateway, stopping.signal).catch((error: unknown) => {
      againAt = elapsed() + AGAIN_AFTER_MS;
      throw error;
    });
  });
  return {
    stop() {
      stopping.abort();
      return sweeps.stop();
    },
  };
}
