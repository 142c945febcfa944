import { readEntries } from "../../../adapters/store/entries";
import { checkRole, type PersonCaller } from "../../../engine/caller";
import type { Gateway } from "../../../engine/gateway";
import { whereaboutsIn, type Whereabouts } from "../../../formats/entries/data-subject";
import type { Change } from "../../../kernel/all-changes";
import { isEntry, type Entry } from "../../../kernel/all-commands";
import { MAX_SHARED, subjectKey, type DataSubject } from "../../../kernel/evidence/state";
import { isRefusal, refuse, type Refusal } from "../../../kernel/refusal";
import { belongingsAround } from "./belongings";
import { patternOf, readableText } from "./patterns";

/** An attachment that an erasure would take. */
export interface Mention {
  index: number;
  digest: string;
  /** It holds the texts of several statement lines, as rules version 1 wrote them. */
  isOfManyLines: boolean;
}

const underHold = (index: number, key: string) =>
  refuse(
    "conflict",
    "legal_hold",
    `Entry ${index} also concerns ${key}, which is under legal hold`,
    "shared",
  );

/**
 * The attachments from entry `from` on that are not the subject's own, yet name it: statement lines, plans, batches,
 * notes. It is refused if one of them, or the request of a batch or plan that is to be erased, is under legal hold.
 */
export async function mentionsOf(
  gateway: Gateway,
  subject: DataSubject,
  from: number,
): Promise<Mention[] | Refusal> {
  const key = subjectKey(subject);
  const pattern = await patternOf(gateway, subject);
  const { holds, size } = await gateway.read(({ evidence, size }) => ({
    holds: [...evidence.legalHolds.values()].map((hold) => hold.subject),
    size,
  }));
  if (!pattern && holds.length === 0) return [];
  const held = await Promise.all(
    holds.map(async (hold) => ({ key: subjectKey(hold), pattern: await patternOf(gateway, hold) })),
  );
  const belongings = await belongingsAround(gateway, [subject, ...holds]);
  const found: Mention[] = [];

  /** A bank may cut a name short, so a statement's text is also known by the payment that it books. */
  function isBooking(entry: Entry, { concerns }: Whereabouts, isOfManyLines: boolean) {
    if (!isEntry(entry, "bank.book") && !isEntry(entry, "bank.split")) return false;
    if (subject.of !== "payee") return false;
    const isTheirs = ({ intent = "" }: { intent?: string | undefined }) =>
      belongings.get(intent)?.payee === subject.id;
    return isOfManyLines ? entry.command.lines.some(isTheirs) : concerns.includes(key);
  }

  for await (const page of readEntries(gateway.store.db, gateway.id, from, size)) {
    for (const { index, leaf, objects, attachments } of page) {
      if (!attachments) continue;
      const entry = JSON.parse(leaf) as Entry;
      const isOfManyLines = isEntry(entry, "bank.book") && typeof entry.command.texts === "string";
      for (const place of Object.keys(attachments).map(whereaboutsIn(entry, objects, belongings))) {
        const { digest, owner, concerns, shareable } = place;
        const isOwn = owner === key;
        if (!shareable || (isOwn && subject.of !== "intent")) continue;
        const text = readableText(attachments[digest]!);
        if (!isOwn && !pattern?.test(text) && !isBooking(entry, place, isOfManyLines)) continue;
        // The lines of others are given attachments of their own before this one goes.
        const hold = held.find(
          (each) => !isOfManyLines && (concerns.includes(each.key) || each.pattern?.test(text)),
        );
        if (hold) return underHold(index, hold.key);
        if (!isOwn && found.push({ index, digest, isOfManyLines }) > MAX_SHARED)
          return refuse("too_large", "too_many_shared", "Over 10,000 other records hold this name", "shared");
      }
    }
  }
  return found;
}

/** Once the name is gone nothing can be searched for it, so an erasure may leave out no mention that came later. */
export async function checkNoLaterMention(
  gateway: Gateway,
  caller: PersonCaller,
  { subject, before, shared, pieces }: Change<"attachments.erase">,
): Promise<Refusal | undefined> {
  if (!shared) return undefined;
  const mentions =
    (await checkRole(gateway, caller, ["admin"])) ?? (await mentionsOf(gateway, subject, before));
  if (isRefusal(mentions)) return mentions;
  const listed = new Set(pieces);
  const missed = mentions.find(({ digest }) => !listed.has(digest));
  return (
    missed &&
    refuse(
      "conflict",
      "stale_change",
      `Entry ${missed.index} names them too, and was written after this erasure was drafted. Draft it again`,
    )
  );
}
