import { setImmediate } from "node:timers/promises";
import { readEntries, readEntriesAt, type StoredEntry } from "../../../adapters/store/entries";
import type { Db } from "../../../adapters/store/store";
import type { Gateway } from "../../../engine/gateway";
import { repeat, type Service } from "../../../engine/repeat";
import { isErasedBy, whereaboutsIn } from "../../../formats/entries/data-subject";
import type { Entry } from "../../../kernel/all-commands";
import type { Erasure } from "../../../kernel/evidence/state";
import { deleteUploads } from "../../intents/documents/store-document";
import { forgetEntry, forgetSubject, forgetUploads } from "./forget";
import { payeesAround } from "./mentions";
import { surveyUploads } from "./uploads";

const EVERY_MS = 1000;

const notCompacted = {
  type: "erasure.unfinished",
  title: "Erased data has left the tables, but may still be in the database's files",
  lines: ['This server\'s role may not rewrite them. Run "procura erase" as the owner of the tables.'],
};

/** Reads the whole log, by the very rule with which the verifier will excuse what is missing. */
async function sweep(gateway: Gateway, erasure: Erasure, signal: AbortSignal | undefined) {
  const { store, id: realm } = gateway;
  const { subject, before, spared, index } = erasure;
  const payees = await payeesAround(gateway, [subject, ...spared.values()]);
  const uploads = await surveyUploads(gateway, erasure, payees);

  function doomedIn({ leaf, objects, attachments = {} }: StoredEntry): string[] {
    const digests = Object.keys(attachments);
    if (digests.length === 0) return [];
    const placeOf = whereaboutsIn(JSON.parse(leaf) as Entry, objects, payees);
    return digests.filter((digest) => isErasedBy(erasure, placeOf(digest)));
  }

  async function erase(db: Db, stored: StoredEntry) {
    const doomed = new Set(doomedIn(stored));
    const all = Object.entries(stored.attachments ?? {});
    const erased = all.filter(([digest]) => doomed.has(digest)).map(([, content]) => content);
    await forgetUploads(db, realm, erased, uploads.held);
    await forgetEntry(db, realm, JSON.parse(stored.leaf) as Entry);
    const attachments = JSON.stringify(Object.fromEntries(all.filter(([digest]) => !doomed.has(digest))));
    await db.entry.updateMany({ where: { realm, index: stored.index }, data: { attachments } });
  }

  for await (const page of readEntries(store.db, realm, 0, before)) {
    const indexes = page.filter((stored) => doomedIn(stored).length > 0).map((stored) => stored.index);
    for (let start = 0; start < indexes.length; start += 100) {
      // An entry loses its attachments together with their copies, so a sweep that is cut off can start again.
      await store.write(async ({ db, lock }) => {
        await lock(`erasure ${realm}`);
        for (const stored of await readEntriesAt(db, realm, indexes.slice(start, start + 100)))
          await erase(db, stored);
      });
    }
    await setImmediate();
    if (signal?.aborted) return;
  }
  for (const upload of uploads.naming) await store.write(({ db }) => deleteUploads(db, [upload]));
  await store.write(({ db }) => forgetSubject(db, realm, subject, before));
  if (!(await store.compact())) return gateway.alerts.raise({ ...notCompacted, realm, key: String(index) });
  await store.write(async ({ db, lock }) => {
    await lock(`erasure ${realm}`);
    await db.sweep.upsert({
      where: { realm_entry: { realm, entry: index } },
      create: { realm, entry: index },
      update: {},
    });
  });
}

/** The entries whose erasures have been carried out. */
export async function sweptErasures({ store, id: realm }: Gateway): Promise<Set<number>> {
  return new Set((await store.db.sweep.findMany({ where: { realm } })).map(({ entry }) => Number(entry)));
}

/** Carries out every erasure that the log orders and that is still to be done. Resolves to how many it orders. */
export async function sweepErasures(gateway: Gateway, signal?: AbortSignal): Promise<number> {
  const erasures = await gateway.read(({ evidence }) => [...evidence.erasures]);
  const swept = await sweptErasures(gateway);
  for (const erasure of erasures) if (!swept.has(erasure.index)) await sweep(gateway, erasure, signal);
  for (const cache of gateway.caches) cache.clear();
  return erasures.length;
}

export function startErasing(gateway: Gateway): Service {
  const stopping = new AbortController();
  let handled = 0;
  const sweeps = repeat(gateway.log, EVERY_MS, async () => {
    if (gateway.peek().evidence.erasures.length > handled)
      handled = await sweepErasures(gateway, stopping.signal);
  });
  return {
    stop() {
      stopping.abort();
      return sweeps.stop();
    },
  };
}
