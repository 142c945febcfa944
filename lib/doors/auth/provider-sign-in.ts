import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { accessRecords, NEVER } from "../../features/people/access-records";
import { profileOfPerson } from "../../features/people/names";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";

// ASCII only, as profiles are: in lower case, the Kelvin sign would pass for somebody's k.
const claimsSchema = z.object({ sub: z.string(), email: z.email() });

interface Claims {
  email?: unknown;
  email_verified?: unknown;
  /** Entra ID's word that the owner of the address's domain is verified. It never gives `email_verified`. */
  xms_edov?: unknown;
}

const verificationIn = (claims: Claims | undefined) => claims?.email_verified ?? claims?.xms_edov;

/** Some providers write a truth value as text. */
const YES: unknown[] = [true, "true", "1", 1];

/**
 * The claims to go by. A provider may keep any out of the ID token (OpenID Connect Core, section 5.4), as Okta
 * does `email_verified`. The two sets are never mixed, or one address would be taken on the word for another.
 */
export const claimsFrom = <T extends Claims>(idToken: T, askUserinfo: () => Promise<T>) =>
  idToken.email && verificationIn(idToken) !== undefined ? idToken : askUserinfo();

const links = accessRecords<{ subject: string; expires: number }>("provider-link");

const refused = (code: string, message: string) => refuse("unauthenticated", code, message);

/**
 * The person whom an identity provider vouches for: the one with that verified address, which two admins
 * signed. The provider's subject is pinned at first use, since a company may hand an address on to
 * somebody else. Replacing the person's key, or reinstating them, unpins it.
 */
export async function personOfClaims(
  gateway: Gateway,
  issuer: string,
  input: unknown,
): Promise<string | Refusal> {
  const claims = claimsSchema.safeParse(input).data;
  if (!claims || !YES.includes(verificationIn(input as Claims)))
    return refused("email_unverified", "The provider gave no verified email address");
  const email = claims.email.toLowerCase();
  const people = await gateway.read((state) =>
    [...state.people.values()].filter(({ suspended }) => !suspended),
  );
  const matches = [];
  for (const person of people) {
    if ((await profileOfPerson(gateway, person)).email?.toLowerCase() === email) matches.push(person);
  }
  const [person] = matches;
  if (!person || matches.length > 1) return refused("email_unknown", "No one person here has that address");

  const key = gateway.crypto.digest(JSON.stringify([issuer, person.id, email, person.trustedSince]));
  const subject = gateway.crypto.digest(claims.sub);
  const link = await links.update(gateway, key, (pinned) => pinned ?? { subject, expires: NEVER });
  if (isRefusal(link) || link.subject !== subject) {
    return refused("account_changed", "That address now belongs to another account at the provider");
  }
  return person.id;
}
