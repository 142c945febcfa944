import { setImmediate } from "node:timers/promises";
import type { Head } from "../../adapters/store/entries";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { SAMPLE_SIZE, sampler } from "../../formats/entries/sample";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { Header } from "../../verify/bundle";
import { csvText } from "../reports/csv";
import { packText } from "../reports/pack/pack";
import { bundleText, firstEntryAt } from "./bundle";
import { bestCheckpoint } from "./cosigned";
import { END_OF_TIME, parseExport, withIds, type Export } from "./export-request";
import { feedText } from "./feed";
import { READERS } from "./readers";

export { parseExport, type Export };

const ENTRIES_AT_ONCE = 2000;

interface Exported {
  /** The size of the checkpoint that it was made under. */
  size: number;
  text: AsyncIterable<string>;
}

/** An erasure after the checkpoint may have removed attachments that nothing in the bundle accounts for. */
async function* unlessErasedMeanwhile(gateway: Gateway, { size }: Head, text: AsyncIterable<string>) {
  let held = "";
  for await (const page of text) {
    if (held) yield held;
    held = page;
  }
  if (await gateway.read(({ evidence }) => evidence.erasures.some(({ index }) => index >= size))) {
    throw new Error("Attachments were erased during the export. Export again");
  }
  yield held;
}

async function redactionOf(gateway: Gateway, head: Head, request: Export): Promise<Header["redacted"]> {
  const { open, seed, sample: size = SAMPLE_SIZE } = request;
  if (seed === undefined) return { opened: open };
  const draw = sampler(gateway.crypto, seed, size);
  for (let start = 0; start < head.size; start += ENTRIES_AT_ONCE) {
    const where = {
      realm: gateway.id,
      entry: { gte: start, lt: Math.min(start + ENTRIES_AT_ONCE, head.size) },
    };
    for (const { id } of await gateway.store.db.intent.findMany({ where, select: { id: true } }))
      draw.offer(id);
    await setImmediate();
  }
  return { opened: [...new Set([...open, ...draw.drawn()])], sample: { seed, size } };
}

async function* textOf(gateway: Gateway, head: Head, request: Export): AsyncIterable<string> {
  const { form, part, after, seed, sample, agent, redact } = request;
  const { from, to } = part?.of === "period" ? part : { from: 0, to: END_OF_TIME };
  const indexAt = (time: number) => firstEntryAt(gateway, time, head.size);
  if (form === "csv") return yield* csvText(gateway, await indexAt(from), await indexAt(to), agent);
  if (form === "feed") return yield* feedText(gateway, after, head.size);
  if (form === "pack") return yield* packText(gateway, head, { from, to, agent, seed, sample });
  const redacted = redact ? await redactionOf(gateway, head, request) : undefined;
  yield* unlessErasedMeanwhile(
    gateway,
    head,
    bundleText(gateway, head, { from: after || undefined, part, redacted }),
  );
}

/** Why an export would be refused. It logs nothing. */
export async function checkExport(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const request = (await checkRole(gateway, caller, READERS)) ?? parseExport(input);
  const found = isRefusal(request) ? request : await withIds(gateway, request);
  return isRefusal(found) ? found : undefined;
}

/** Logs an export and then makes it. The caller has established who may. */
export async function exportEvidence(
  gateway: Gateway,
  asked: Export,
  { person, beforeCheckpoint }: { person?: string; beforeCheckpoint?: () => Promise<void> },
): Promise<Exported | Refusal> {
  const request = await withIds(gateway, asked);
  if (isRefusal(request)) return request;
  const { form, part, after } = request;
  const redacted = (request.redact && gateway.peek().rules >= 2) || undefined;
  // A poll that brings only records of cosignatures and exports is not logged, or a follower would feed itself.
  if (await gateway.read(({ evidence }) => evidence.lastWork >= after)) {
    const logged = await gateway.submit({
      command: { kind: "log.export", form, part, after: after || undefined, redacted, person },
    });
    if (isRefusal(logged)) return logged;
  }
  await beforeCheckpoint?.();
  const head = await bestCheckpoint(gateway, after);
  return { size: head.size, text: textOf(gateway, head, request) };
}

export async function exportAs(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<(Exported & Export) | Refusal> {
  const request = (await checkRole(gateway, caller, READERS)) ?? parseExport(input);
  if (isRefusal(request)) return request;
  const exported = await exportEvidence(gateway, request, { person: caller.person });
  return isRefusal(exported) ? exported : { ...exported, ...request };
}
