import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { MAX_OPENED } from "../../formats/entries/sample";
import { DAY_MS } from "../../kernel/calendar/day";
import { EXPORT_FORMS, type Part } from "../../kernel/evidence/note-export";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { findAgentId, findIntentId } from "./find-ids";

export const END_OF_TIME = 8.64e15;

const instantSchema = z.union(
  [z.iso.date(), z.iso.datetime({ offset: true })],
  "Use a date such as 2027-01-31, or a time with its zone",
);

const querySchema = z.object({
  form: z.enum(EXPORT_FORMS).default("bundle"),
  from: instantSchema.optional(),
  /** A date includes the whole of that day. */
  to: instantSchema.optional(),
  intent: z.string().min(1).optional(),
  /** How many entries the reader already has. */
  after: z.coerce.number().int().min(0).default(0),
  seed: z.string().max(100).optional(),
  /** How many intents the seed draws. */
  sample: z.coerce.number().int().min(1).max(MAX_OPENED).optional(),
  agent: z.string().min(1).optional(),
  redact: z.union([z.boolean(), z.stringbool()]).default(false),
  open: z
    .preprocess(
      (ids) =>
        [ids ?? []].flat().flatMap((id) =>
          String(id)
            .split(/[\s,]+/)
            .filter(Boolean),
        ),
      z.array(z.string()).max(MAX_OPENED),
    )
    .default([]),
});

export interface Export {
  form: (typeof EXPORT_FORMS)[number];
  part: Part | undefined;
  after: number;
  seed: string | undefined;
  sample: number | undefined;
  agent: string | undefined;
  redact: boolean;
  /** The intents whose attachments a redacted bundle holds, besides its sample. */
  open: string[];
}

export function parseExport(input: unknown): Export | Refusal {
  const query = parseWith(querySchema, input);
  if (isRefusal(query)) return query;
  const { form, from, to, intent, after, seed, sample, agent, redact, open } = query;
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
  if (agent && form !== "csv" && form !== "pack")
    return bad("agent", "Only a pack or a CSV can be limited to an agent");
  if (redact && (form !== "bundle" || after > 0))
    return bad("redact", "Only a bundle from the first entry on, or a part, can be redacted");
  if (open.length > 0 && !redact) return bad("open", "Only a redacted bundle opens intents");
  if (redact && seed !== undefined && (period || intent))
    return bad("seed", "A sample is drawn from the whole log");
  if (sample && form !== "pack" && (!redact || seed === undefined))
    return bad("sample", "It takes a pack, or a redacted bundle with a seed");
  return {
    form,
    part: intent ? { of: "intent", id: intent } : period,
    after,
    seed,
    sample,
    agent,
    redact,
    open,
  };
}

/** Turns the short ids and names in a request into ids. */
export async function withIds(gateway: Gateway, request: Export): Promise<Export | Refusal> {
  const { part, agent: typed } = request;
  const id = part?.of === "intent" ? await findIntentId(gateway, part.id) : undefined;
  if (isRefusal(id)) return id;
  const agent = typed === undefined ? undefined : findAgentId(gateway, typed);
  if (isRefusal(agent)) return agent;
  const open = [];
  for (const each of request.open) {
    const found = await findIntentId(gateway, each, "open");
    if (isRefusal(found)) return found;
    open.push(found);
  }
  return { ...request, part: id ? { of: "intent", id } : part, agent, open };
}
