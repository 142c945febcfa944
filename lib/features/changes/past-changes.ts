import { readEntriesAt } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { CHANGES, readChange, type Change } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { maySign } from "../../kernel/signing/sign-change";
import { rangeSchema } from "../evidence/browse-log";
import { READERS } from "../evidence/readers";

const PAGE_ROWS = 25;
/** A change is looked for among this many of the latest, so that an unknown id costs little. */
const RECENT = 200;

const MADE_TYPES = Object.values(CHANGES).map(({ type }) => type);

interface EndedChange {
  made: boolean;
  /** Those who signed it, or the one who withdrew it. */
  people: string[];
  entry: number;
  time: number;
}

async function latestOfTypes({ store, id: realm }: Gateway, types: string[], take: number, before?: number) {
  const rows = await store.db.landmark.findMany({
    where: { realm, type: { in: types }, entry: { lt: before } },
    orderBy: { entry: "desc" },
    take,
  });
  return rows.map(({ entry }) => Number(entry));
}

/** Newest first. A page can be short, since agents make entries of some of the same types. */
export async function listMadeChanges(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ changes: (EndedChange & { change: Change })[]; next: number | undefined } | Refusal> {
  const query =
    (await checkRole(gateway, caller, READERS)) ?? parseWith(rangeSchema.pick({ cursor: true }), input);
  if (isRefusal(query)) return query;
  const found = await latestOfTypes(gateway, MADE_TYPES, PAGE_ROWS + 1, query.cursor);
  const stored = await readEntriesAt(gateway.store.db, gateway.id, found.slice(0, PAGE_ROWS));
  const changes = stored.reverse().flatMap(({ leaf, objects }) => {
    const entry = JSON.parse(leaf) as Entry;
    if (!isEntry(entry, "change.sign")) return [];
    const change = readChange(objects?.[entry.command.change]) as Change;
    return { change, made: true, people: entry.outcome.signers, entry: entry.index, time: entry.time };
  });
  return { changes, next: found.length > PAGE_ROWS ? found[PAGE_ROWS - 1] : undefined };
}

/** What became of a change that was lately pending, for those who could see it then. Undefined if it expired. */
export async function readEndOfChange(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<EndedChange | undefined | Refusal> {
  const recent = await latestOfTypes(
    gateway,
    [...MADE_TYPES, "change.drafted", "change.proposed", "change.withdrawn"],
    RECENT,
  );
  const rows = await gateway.store.db.entry.findMany({
    where: { realm: gateway.id, index: { in: recent } },
    select: { leaf: true },
    orderBy: { index: "desc" },
  });
  const entry = rows
    .map(({ leaf }) => JSON.parse(leaf) as Entry)
    .filter(
      (found) =>
        isEntry(found, "change.draft") || isEntry(found, "change.sign") || isEntry(found, "change.withdraw"),
    )
    .find(({ command }) => command.change === id);
  return readAs(gateway, caller, "anyone", (state, person) => {
    if (!entry || isEntry(entry, "change.draft") || entry.type === "change.proposed") return undefined;
    if (!hasRole(person, "auditor") && !maySign(state, person, entry.outcome as Pick<Change, "kind">))
      return undefined;
    const made = "signers" in entry.outcome;
    const people = "signers" in entry.outcome ? entry.outcome.signers : [entry.command.signature.person];
    return { made, people, entry: entry.index, time: entry.time };
  });
}
