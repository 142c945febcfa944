import type { Entry, EntryDetail } from "../../formats/statements/entry";

const ID_LENGTH = 32;
const MAX_CITED = 64;

const AS_UUID = /-(\w{4})-(\w{4})-(\w{4})-/g;

/** Banks raise the case, break an id between two lines, write it as a UUID, and run their own words into it. */
const unbroken = (texts: (string | undefined)[]) =>
  texts.join("|").replace(/\s+/g, "").replace(AS_UUID, "$1$2$3").toLowerCase();

function idsIn(text: string): string[] {
  const ids: string[] = [];
  for (const run of text.match(/[0-9a-f]{32,}/g) ?? []) {
    // Banks write many long numbers, and hardly one id in a million has no letter.
    if (run.length > ID_LENGTH && !/[a-f]/.test(run)) continue;
    for (let start = 0; start + ID_LENGTH <= run.length && ids.length < MAX_CITED; start++)
      ids.push(run.slice(start, start + ID_LENGTH));
  }
  return ids;
}

/** What may be the ids of intents in a transaction, the likeliest first. `texts` are those of its entry. */
export function idsCitedBy(detail: Partial<EntryDetail>, ...texts: (string | undefined)[]): string[] {
  const { endToEndId, instructionId, reference, remarks = [] } = detail;
  return idsIn(unbroken([endToEndId, instructionId, reference, ...texts, ...remarks]));
}

/** What may be the ids of the payment groups and files that an entry books as a whole, the narrowest first. */
export function batchesCitedBy({ batches, details, text, direction }: Entry): string[] {
  if (direction !== "DBIT") return [];
  const named = [...batches, ...details];
  const [only] = details.length === 1 ? details : [];
  const free = unbroken([text, only?.endToEndId, only?.reference, ...(only?.remarks ?? [])]);
  const ids = [
    ...named.map(({ groupId }) => groupId?.toLowerCase()),
    ...(free.match(/[0-9a-f]{30}-\d+/g) ?? []),
    ...named.map(({ messageId }) => messageId?.toLowerCase()),
    ...idsIn(free),
  ];
  return [...new Set(ids)].filter((id) => id !== undefined);
}
