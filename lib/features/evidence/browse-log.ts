import { z } from "zod";
import type { StoredEntry } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { CHANGES } from "../../kernel/all-changes";
import { COMMANDS } from "../../kernel/all-commands";
import { DAY_MS } from "../../kernel/calendar/day";
import { idSchema } from "../../kernel/catalogue/names";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { entriesOfIntent, firstEntryAt } from "./bundle";
import { findIntentId } from "./find-ids";
import { READERS } from "./readers";
import { entryAt, noSuchEntry } from "./receipts";
import { searchEntries, type EntryPage } from "./search-entries";

export const PAGE_ROWS = 50;

/** Those of rules whose type depends on the outcome. */
const CHOSEN_TYPES = [
  "change.drafted",
  "change.proposed",
  "intent.redecided",
  "model.accepted",
  "model.drifted",
  "plan.admitted",
  "plan.refused",
  "token.minted",
];
const fixedTypes = [...Object.values(COMMANDS), ...Object.values(CHANGES)].flatMap(({ type }) =>
  typeof type === "string" ? type : [],
);

export const ENTRY_TYPES = [...new Set([...fixedTypes, ...CHOSEN_TYPES])].sort();

export const rangeSchema = z.object({
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  cursor: z.coerce.number().int().min(0).optional(),
});

/** The entries that lie on the given days and before the cursor. */
export async function entryRange(
  gateway: Gateway,
  size: number,
  { from, to, cursor = size }: z.infer<typeof rangeSchema>,
) {
  const start = from ? await firstEntryAt(gateway, Date.parse(from), size) : 0;
  const end = to ? await firstEntryAt(gateway, Date.parse(to) + DAY_MS, size) : size;
  return { start, end: Math.min(end, cursor) };
}

const logQuerySchema = rangeSchema.extend({
  type: z
    .string()
    .regex(/^[\w.]{1,64}$/)
    .optional(),
  person: idSchema.optional(),
  intent: z.string().optional(),
});

/** Newest first, or one intent's in their order. */
export async function browseLog(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<EntryPage | Refusal> {
  const size = await readAs(gateway, caller, READERS, (state) => state.size);
  if (isRefusal(size)) return size;
  const query = parseWith(logQuerySchema, input);
  if (isRefusal(query)) return query;
  if (query.intent) {
    const id = await findIntentId(gateway, query.intent);
    return isRefusal(id) ? id : { entries: await entriesOfIntent(gateway, id), next: undefined };
  }
  return searchEntries(gateway, { ...query, ...(await entryRange(gateway, size, query)) }, PAGE_ROWS);
}

export async function readLogEntry(
  gateway: Gateway,
  caller: PersonCaller,
  index: string,
): Promise<StoredEntry | Refusal> {
  return (await checkRole(gateway, caller, READERS)) ?? (await entryAt(gateway, index)) ?? noSuchEntry;
}
