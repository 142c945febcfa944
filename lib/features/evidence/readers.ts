import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { DAY_SECONDS } from "../../kernel/calendar/day";
import { isSignedBy, readJws, signJws } from "../../kernel/crypto/jws";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";

/** Who may read entries. Checkpoints and hashes are public. */
export const READERS = ["auditor", "admin"] as const;

const READER_TYPE = "procura-reader+jwt";

const daysSchema = z.object({ days: z.coerce.number().int().min(1).max(365) });
const claimsSchema = z.object({ aud: z.string(), sub: z.string(), since: z.int(), exp: z.int() });

const badToken = refuse(
  "unauthenticated",
  "bad_reader_token",
  "Send Authorization: Bearer with a current reader token from the console's Log page",
);

/** Lets a program read the log as this person. It ends with their role, a suspension or a new token key. */
export async function issueReaderToken(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ token: string } | Refusal> {
  const realm = await readAs(gateway, caller, READERS, ({ identity, tokenKeys }, _person, time) => ({
    aud: identity!.genesis,
    key: tokenKeys[0]!.key,
    time,
  }));
  if (isRefusal(realm)) return realm;
  const life = parseWith(daysSchema, input);
  if (isRefusal(life)) return life;
  const claims = {
    aud: realm.aud,
    sub: caller.person,
    since: realm.time,
    exp: Math.floor(realm.time / 1000) + life.days * DAY_SECONDS,
  };
  return { token: signJws(gateway.crypto, gateway.keyring.find(realm.key)!, READER_TYPE, claims) };
}

export async function readerOf(gateway: Gateway, token: string): Promise<PersonCaller | Refusal> {
  const jws = readJws(gateway.crypto, token, READER_TYPE);
  const claims = isRefusal(jws) ? undefined : claimsSchema.safeParse(jws.claims).data;
  if (isRefusal(jws) || !claims) return badToken;
  const holds = await gateway.read(
    ({ identity, tokenKeys }, time) =>
      claims.aud === identity!.genesis &&
      time < claims.exp * 1000 &&
      isSignedBy(gateway.crypto, jws, tokenKeys[0]!),
  );
  const caller = { realm: gateway.id, person: claims.sub, since: claims.since };
  return holds ? ((await checkRole(gateway, caller, READERS)) ?? caller) : badToken;
}
