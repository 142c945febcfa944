import { z } from "zod";
import { MAX_OPENED } from "../formats/entries/sample";
import type { Entry } from "../kernel/all-commands";
import type { Carried } from "../kernel/crypto/attachment";
import { compiled } from "../kernel/crypto/compiled";
import { readJson } from "../kernel/crypto/json";
import type { Primitives } from "../kernel/crypto/primitives";
import { partSchema } from "../kernel/evidence/note-export";
import { intentIdSchema } from "../kernel/intents/proposal";
import { MAX_ENTRY_BYTES } from "../kernel/realm-log";
import { isRefusal, parseWith, type Refusal } from "../kernel/refusal";
import { invalid, type Finding } from "./report";

export const BUNDLE_FORMAT = "procura-evidence/1";

const headerSchema = z.object({
  format: z.literal(BUNDLE_FORMAT),
  checkpoint: z.string().max(64 * 1024),
  /** Present when the bundle continues an earlier one, from this entry on. */
  from: z.int().min(1).optional(),
  part: partSchema.optional(),
  /** Present when attachments are withheld, but for those of the `opened` intents, which include the `sample`. */
  redacted: z
    .object({
      opened: z.array(intentIdSchema).max(2 * MAX_OPENED),
      sample: z.object({ seed: z.string().max(100), size: z.int().min(1).max(MAX_OPENED) }).optional(),
    })
    .optional(),
});

export type Header = z.infer<typeof headerSchema>;

export interface Line extends Carried {
  /** The leaf. */
  entry: string;
  /** In a part, the inclusion proof that ends each run of consecutive entries. */
  proof?: string[] | undefined;
}

const contentsSchema = z.record(z.string(), z.string()).optional();

const lineSchema = z.strictObject({
  entry: z
    .string()
    .max(MAX_ENTRY_BYTES)
    .refine((leaf) => leaf.isWellFormed(), "Not Unicode text"),
  objects: contentsSchema,
  attachments: contentsSchema,
  proof: z.array(z.string()).max(63).optional(),
});

/** Only the frame of an entry. Its command is validated when it is decided. */
const entrySchema = z.object({
  index: z.int().min(0),
  prev: z.string().nullable(),
  v: z.int(),
  time: z.int().min(0).max(8.64e15),
  type: z.string(),
  command: z.object({ kind: z.string() }),
});

export function parseHeader(text: string): Header | Refusal {
  const json = readJson(text);
  return isRefusal(json) ? json : parseWith(headerSchema, json.value, "bad_header");
}

export interface ReadLine extends Carried {
  leaf: string;
  entry: Entry;
  proof?: string[] | undefined;
}

export function parseLine(text: string): ReadLine | Refusal {
  const json = readJson(text);
  const line = isRefusal(json) ? json : parseWith(compiled(lineSchema), json.value);
  if (isRefusal(line)) return line;
  const entry = readJson(line.entry);
  if (isRefusal(entry)) return entry;
  const frame = parseWith(compiled(entrySchema), entry.value);
  return isRefusal(frame) ? frame : { ...line, leaf: line.entry, entry: entry.value as Entry };
}

/** Everything that a line carries must be filed under its own digest. */
export function checkCarried(
  crypto: Primitives,
  index: number,
  { objects, attachments }: Carried,
): Finding | undefined {
  for (const [kind, contents] of [
    ["object", objects],
    ["attachment", attachments],
  ] as const) {
    for (const digest in contents) {
      const content = contents[digest]!;
      if (content.isWellFormed() && crypto.digest(content) === digest) continue;
      return invalid("attachments", index, `${kind}_altered`, `An ${kind} does not match its digest`);
    }
  }
  return undefined;
}
