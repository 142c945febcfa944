import { setImmediate } from "node:timers/promises";
import { readEntries } from "../../../adapters/store/entries";
import type { Gateway } from "../../../engine/gateway";
import { isShareable, subjectsOf, type IntentPayees } from "../../../formats/entries/data-subject";
import { profileIn } from "../../../formats/entries/profile-schemas";
import type { Entry } from "../../../kernel/all-commands";
import { attachedText } from "../../../kernel/crypto/attachment";
import { MAX_SHARED_ENTRIES, subjectKey, type DataSubject } from "../../../kernel/evidence/state";
import { refuse, type Refusal } from "../../../kernel/refusal";

const COMPACT_JWS = /^[\w-]+\.([\w-]+)\.[\w-]+$/;

const ENTITIES: Record<string, string> = { amp: "&", apos: "'", quot: '"', lt: "<", gt: ">", nbsp: " " };

function characterOf(entity: string, name: string): string {
  if (!name.startsWith("#")) return ENTITIES[name]!;
  const point = Number(name.replace("#", "0"));
  return point <= 0x10ffff ? String.fromCodePoint(point) : entity;
}

/** Undoes JSON's and XML's escapes, and gives accents and no-break spaces one spelling. */
export const plainly = (text: string) =>
  text
    .replace(/\\(["\\/bfnrt]|u[0-9a-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string)
    .replace(/&(amp|apos|quot|lt|gt|nbsp|#\d{1,7}|#x[0-9a-fA-F]{1,6});/g, characterOf)
    .normalize("NFKC");

/** An attachment's text, or the claims in it if it is a signed request. */
export function readableText(content: string): string {
  const text = attachedText(content);
  const claims = COMPACT_JWS.exec(text)?.[1];
  return plainly(claims ? Buffer.from(claims, "base64url").toString() : text);
}

/** The payee of each intent that belongs to one of the subjects, which is all that `subjectsOf` needs for them. */
export async function payeesAround(
  { store, id: realm }: Gateway,
  subjects: DataSubject[],
): Promise<IntentPayees> {
  const idsOf = (kind: DataSubject["of"]) => ({
    in: subjects.filter(({ of }) => of === kind).map(({ id }) => id),
  });
  const OR = [{ payee: idsOf("payee") }, { id: idsOf("intent"), payee: { not: null } }];
  const intents = await store.db.intent.findMany({ where: { realm, OR }, select: { id: true, payee: true } });
  return new Map(intents.map(({ id, payee }) => [id, payee!]));
}

const escaped = (text: string) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
const asWords = (text: string) =>
  `(?<![\\p{L}\\p{N}])${plainly(text).trim().split(/\s+/).map(escaped).join("\\s+")}(?![\\p{L}\\p{N}])`;

/** Matches any name, address or account number that the subject has had, in any case, and a payee's id. */
export async function patternOf(
  { store, id: realm }: Gateway,
  { of, id }: DataSubject,
): Promise<RegExp | undefined> {
  const profiles = await store.db.profile.findMany({ where: { realm, kind: of, id } });
  const known = profiles.flatMap(({ content }) => {
    const { name, email, account } = profileIn(content) as {
      name: string;
      email?: string;
      account?: Record<string, string>;
    };
    const number = account?.iban ?? account?.accountNumber;
    // An account number may be written in groups.
    const names = [name, email ?? name].map(asWords);
    return number ? [...names, `(?<!\\d)${[...number].map(escaped).join(" ?")}(?!\\d)`] : names;
  });
  if (of === "payee") known.push(`"payee":\\s*"${escaped(id)}"`);
  return known.length > 0 ? new RegExp([...new Set(known)].join("|"), "iu") : undefined;
}

/** The entries whose attachments are not the subject's own, yet name it: statements, plans, batches, notes. */
export async function entriesNaming(
  gateway: Gateway,
  subject: DataSubject,
  before: number,
): Promise<number[] | Refusal> {
  const pattern = await patternOf(gateway, subject);
  if (!pattern) return [];
  const holds = await gateway.read(({ evidence }) =>
    [...evidence.legalHolds.values()].map((hold) => hold.subject),
  );
  const held = await Promise.all(
    holds.map(async (hold) => ({ key: subjectKey(hold), pattern: await patternOf(gateway, hold) })),
  );
  const payees = await payeesAround(gateway, [subject, ...holds]);
  const found: number[] = [];

  // A bank may cut a name short, so a statement is also known by the payments that it books.
  const bookedIn = (leaf: string) =>
    leaf.includes('"kind":"bank.book"')
      ? (leaf.match(/(?<="intent":")\w+/g) ?? []).map((intent) => `payee ${payees.get(intent) ?? ""}`)
      : [];

  for await (const page of readEntries(gateway.store.db, gateway.id, 0, before)) {
    for (const { index, leaf, objects, attachments = {} } of page) {
      const texts = Object.entries(attachments).map(([digest, content]) => ({
        digest,
        text: readableText(content),
      }));
      const booked = bookedIn(leaf);
      const naming = texts.filter(({ text }) => booked.includes(subjectKey(subject)) || pattern.test(text));
      if (naming.length === 0) continue;
      const entry = JSON.parse(leaf) as Entry;
      const subjects = subjectsOf(entry, objects, payees);
      const owners = naming.map(({ digest }) => subjects.has(digest) && subjectKey(subjects.get(digest)!));
      if (!isShareable(entry) || owners.every((owner) => owner === subjectKey(subject))) continue;
      const hold = held.find(
        ({ key, pattern: its }) =>
          [...owners, ...booked].includes(key) || texts.some(({ text }) => its?.test(text)),
      );
      if (hold)
        return refuse(
          "conflict",
          "legal_hold",
          `Entry ${index} also concerns ${hold.key}, which is under legal hold`,
          "shared",
        );
      if (found.push(index) > MAX_SHARED_ENTRIES)
        return refuse("too_large", "too_many_shared", "Over 10,000 other entries hold this name", "shared");
    }
    await setImmediate();
  }
  return found;
}
