import {
  readEntries,
  readEntriesAt,
  readLogged,
  type Head,
  type StoredEntry,
} from "../../adapters/store/entries";
import type { Entry } from "../../kernel/all-commands";
import type { Part } from "../../kernel/evidence/note-export";
import { timeAfter } from "../../kernel/evidence/set-clock";
import { BUNDLE_FORMAT, type Header, type Line } from "../../verify/bundle";
import { storedProver, type StoredLog } from "./tiles";

const jsonLine = (value: Header | Line) => `${JSON.stringify(value)}\n`;
const lineOf = ({ leaf, objects, attachments }: StoredEntry): Line => ({ entry: leaf, objects, attachments });

/** Where the log last went back to before `time`. Entries up to there are earlier, whatever their dates say. */
async function afterSetBacks({ store, id: realm }: StoredLog, time: number, size: number): Promise<number> {
  const where = { realm, type: "clock.set_back", entry: { lt: size } };
  const indexes = (await store.db.landmark.findMany({ where })).map(({ entry }) => Number(entry));
  const setBacks = indexes.length > 0 ? await readEntriesAt(store.db, realm, indexes) : [];
  const earlier = setBacks.filter(({ leaf }) => timeAfter(JSON.parse(leaf) as Entry) < time);
  return Math.max(0, ...earlier.map(({ index }) => index + 1));
}

/** The index of the first entry at or after `time`, or `size` if there is none. */
export async function firstEntryAt(log: StoredLog, time: number, size: number): Promise<number> {
  let [low, high] = [await afterSetBacks(log, time, size), size];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((await readLogged(log.store.db, log.id, middle)).time < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export async function entriesOfIntent({ store, id: realm }: StoredLog, id: string): Promise<StoredEntry[]> {
  const row = await store.db.intent.findFirst({ where: { realm, id }, select: { entries: true } });
  return row ? readEntriesAt(store.db, realm, row.entries.split(",").map(Number)) : [];
}

async function* partLines(log: StoredLog, size: number, part: Part): AsyncGenerator<Line[]> {
  const prover = storedProver(log, size);
  const proofOf = async (index: number) =>
    (await prover.inclusion(index)).map((hash) => log.crypto.toBase64(hash, "base64"));
  if (part.of === "intent") {
    for (const stored of await entriesOfIntent(log, part.id)) {
      // What a statement's entry carries is mostly about other payments.
      const line =
        (JSON.parse(stored.leaf) as Entry).intent === part.id ? lineOf(stored) : { entry: stored.leaf };
      if (stored.index < size) yield [{ ...line, proof: await proofOf(stored.index) }];
    }
    return;
  }
  const [start, end] = await Promise.all([
    firstEntryAt(log, part.from, size),
    firstEntryAt(log, part.to, size),
  ]);
  // The entries on either side show that the period is whole. They carry nothing of their own.
  const last = Math.min(end, size - 1);
  const proof = await proofOf(last);
  for await (const page of readEntries(log.store.db, log.id, Math.max(0, start - 1), last + 1)) {
    yield page.map((stored) => ({
      ...(stored.index >= start && stored.index < end ? lineOf(stored) : { entry: stored.leaf }),
      proof: stored.index === last ? proof : undefined,
    }));
  }
}

/** A bundle as text, a page at a time: the whole log, its entries `from` an index on, or a part. */
export async function* bundleText(
  log: StoredLog,
  { size, checkpoint }: Head,
  { from, part, redacted }: Pick<Header, "from" | "part" | "redacted"> = {},
): AsyncGenerator<string> {
  const opened = new Set(redacted?.opened);
  const opens = ({ entry }: Line) => opened.size > 0 && opened.has((JSON.parse(entry) as Entry).intent ?? "");
  const shown = (line: Line) =>
    jsonLine(redacted && line.attachments && !opens(line) ? { ...line, attachments: undefined } : line);
  yield jsonLine({ format: BUNDLE_FORMAT, checkpoint, from, part, redacted });
  if (part) for await (const lines of partLines(log, size, part)) yield lines.map(shown).join("");
  else
    for await (const page of readEntries(log.store.db, log.id, from ?? 0, size))
      yield page.map((stored) => shown(lineOf(stored))).join("");
}
