import { z } from "zod";
import type { Head } from "../../adapters/store/entries";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { DAY_MS } from "../../kernel/calendar/day";
import { EXPORT_FORMS, type Part } from "../../kernel/evidence/note-export";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { csvText } from "../reports/csv";
import { packText } from "../reports/pack/pack";
import { bundleText, entriesOfIntent, firstEntryAt } from "./bundle";
import { bestCheckpoint } from "./cosigned";
import { feedText } from "./feed";
import { READERS } from "./readers";

const END_OF_TIME = 8.64e15;

const instantSchema = z.union(
  [z.iso.date(), z.iso.datetime({ offset: true })],
  "Use a date such as 2027-01-31, or a time with its zone",
);

const querySchema = z.object({
  form: z.enum(EXPORT_FORMS).default("bundle"),
  from: instantSchema.optional(),
  /** A date includes the whole of that day. */
  to: instantSchema.optional(),
  intent: intentIdSchema.optional(),
  /** How many entries the reader already has. */
  after: z.coerce.number().int().min(0).default(0),
  seed: z.string().max(100).optional(),
});

export interface Export {
  form: (typeof EXPORT_FORMS)[number];
  part: Part | undefined;
  after: number;
  seed: string | undefined;
}

export function parseExport(input: unknown): Export | Refusal {
  const query = parseWith(querySchema, input);
  if (isRefusal(query)) return query;
  const { form, from, to, intent, after, seed } = query;
  const bad = (field: string, why: string) => refuse("invalid", "invalid_input", `${field}: ${why}`, field);
  const start = from === undefined ? 0 : Math.max(0, Date.parse(from));
  const end = to === undefined ? END_OF_TIME : Date.parse(to) + (to.includes("T") ? 0 : DAY_MS);
  const period =
    from === undefined && to === undefined ? undefined : ({ of: "period", from: start, to: end } as const);
  if (end <= start) return bad("to", "The period ends before it starts");
  if (intent && (period || form !== "bundle"))
    return bad("intent", "One intent is exported as a bundle, with no period");
  if (after > 0 && (intent || period || form === "csv" || form === "pack"))
    return bad("after", "Only a whole bundle or a feed can be continued");
  if (period && form === "feed") return bad("from", "A feed is continued by index, not by date");
  return { form, part: intent ? { of: "intent", id: intent } : period, after, seed };
}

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

async function* textOf(
  gateway: Gateway,
  head: Head,
  { form, part, after, seed }: Export,
): AsyncIterable<string> {
  const { from, to } = part?.of === "period" ? part : { from: 0, to: END_OF_TIME };
  const indexAt = (time: number) => firstEntryAt(gateway, time, head.size);
  if (form === "csv") yield* csvText(gateway, await indexAt(from), await indexAt(to));
  else if (form === "feed") yield* feedText(gateway, after, head.size);
  else if (form === "pack") yield* packText(gateway, head, { from, to }, seed);
  else
    yield* unlessErasedMeanwhile(
      gateway,
      head,
      bundleText(gateway, head, { from: after || undefined, part }),
    );
}

async function checkPart(gateway: Gateway, part: Part | undefined): Promise<Refusal | undefined> {
  const isAbsent = part?.of === "intent" && (await entriesOfIntent(gateway, part.id)).length === 0;
  return isAbsent ? refuse("absent", "not_found", "There is no such intent", "intent") : undefined;
}

/** Why an export would be refused. It logs nothing. */
export async function checkExport(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const request = (await checkRole(gateway, caller, READERS)) ?? parseExport(input);
  return isRefusal(request) ? request : checkPart(gateway, request.part);
}

/** Logs an export and then makes it. The caller has established who may. */
export async function exportEvidence(
  gateway: Gateway,
  request: Export,
  { person, beforeCheckpoint }: { person?: string; beforeCheckpoint?: () => Promise<void> },
): Promise<Exported | Refusal> {
  const { form, part, after } = request;
  const absent = await checkPart(gateway, part);
  if (absent) return absent;
  // A poll that brings only records of cosignatures and exports is not logged, or a follower would feed itself.
  if (await gateway.read(({ evidence }) => evidence.lastWork >= after)) {
    const logged = await gateway.submit({
      command: { kind: "log.export", form, part, after: after || undefined, person },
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
