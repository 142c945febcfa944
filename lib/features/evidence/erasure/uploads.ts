import { setImmediate } from "node:timers/promises";
import { readEntries } from "../../../adapters/store/entries";
import type { Db } from "../../../adapters/store/store";
import type { Gateway } from "../../../engine/gateway";
import { isSpared, whereaboutsIn, type Belongings } from "../../../formats/entries/data-subject";
import type { Entry } from "../../../kernel/all-commands";
import type { Erasure } from "../../../kernel/evidence/state";
import { patternOf, plainly, readableText } from "./patterns";

/** Longer than any name, so that one which spans two parts of an upload is still found. */
const OVERLAP = 1024;
const PAGE_ROWS = 500;

/** A request names an upload by its digest, as a document of its case, the lines of a batch or a plan's input. */
export const digestsCitedIn = (content: string): string[] =>
  readableText(content).match(/\b[0-9a-f]{64}\b/g) ?? [];

/** With no byte order mark, a file may as well come from a spreadsheet on Windows as be UTF-8. */
function encodingsOf([first, second]: Uint8Array): string[] {
  if (first === 0xff && second === 0xfe) return ["utf-16le"];
  return first === 0xfe && second === 0xff ? ["utf-16be"] : ["utf-8", "windows-1252"];
}

/** Each part of an upload, in each way that it can be read. A scan or a compressed page gives nothing of use. */
async function* textsOf(db: Db, upload: string): AsyncGenerator<string> {
  let readings;
  for (let position = 0; ; position++) {
    const part = await db.documentPart.findFirst({ where: { upload, position } });
    if (!part) return;
    readings ??= encodingsOf(part.content).map((encoding) => ({
      decoder: new TextDecoder(encoding),
      text: "",
    }));
    for (const reading of readings) {
      reading.text = reading.text.slice(-OVERLAP) + reading.decoder.decode(part.content, { stream: true });
      yield plainly(reading.text);
      await setImmediate();
    }
  }
}

async function* uploadsUntil({ store, id }: Gateway, time: number) {
  for (let after = ""; ; await setImmediate()) {
    const where = { upload: { gt: after } };
    const page = await store.db.document.findMany({ where, orderBy: { upload: "asc" }, take: PAGE_ROWS });
    if (page.length === 0) return;
    after = page.at(-1)!.upload;
    yield* page.filter((document) => document.realm === id && document.time <= time);
  }
}

async function citedUnderHold(gateway: Gateway, erasure: Erasure, belongings: Belongings) {
  const cited = new Set<string>();
  const size = erasure.spared.size > 0 ? await gateway.read((state) => state.size) : 0;
  for await (const page of readEntries(gateway.store.db, gateway.id, 0, size)) {
    for (const { leaf, objects, attachments } of page) {
      if (!attachments) continue;
      const placeOf = whereaboutsIn(JSON.parse(leaf) as Entry, objects, belongings);
      const held = Object.entries(attachments).filter(([digest]) => isSpared(erasure, placeOf(digest)));
      for (const digest of held.flatMap(([, content]) => digestsCitedIn(content))) cited.add(digest);
    }
  }
  return cited;
}

/**
 * `held` are the digests of the uploads that a legal hold keeps: those that name its subject, or that its
 * subject's requests cite. `naming` are the other uploads that a shared erasure takes for naming its subject.
 */
export async function surveyUploads(gateway: Gateway, erasure: Erasure, belongings: Belongings) {
  const { db } = gateway.store;
  const sought = erasure.shared && (await patternOf(gateway, erasure.subject));
  const spared = await Promise.all([...erasure.spared.values()].map((each) => patternOf(gateway, each)));
  const held = await citedUnderHold(gateway, erasure, belongings);
  const naming: string[] = [];
  if (!sought && !spared.some(Boolean)) return { held, naming };
  for await (const { upload, digest } of uploadsUntil(gateway, erasure.time)) {
    let [names, isHeld] = [false, held.has(digest ?? "")];
    for await (const text of textsOf(db, upload)) {
      names ||= sought?.test(text) ?? false;
      isHeld ||= spared.some((pattern) => pattern?.test(text));
      if (isHeld) break;
    }
    if (isHeld && digest) held.add(digest);
    if (names && !isHeld) naming.push(upload);
  }
  return { held, naming };
}
