import type { Gateway } from "../../../engine/gateway";
import { profileIn } from "../../../formats/entries/profile-schemas";
import { attachedText } from "../../../kernel/crypto/attachment";
import type { DataSubject } from "../../../kernel/evidence/state";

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
