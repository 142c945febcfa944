import { newSalt } from "../../adapters/keys/salt";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { accessRecords } from "./access-records";

export const SESSION_SECONDS = 12 * 3600;

/** Kept under the digest of their secret, so that reading the database gives nobody a session. */
const sessions = accessRecords<{ person: string; since: number; expires: number }>("session");

/** For a person whom a door has just authenticated. Resolves to the session's secret. */
export async function startSession(gateway: Gateway, person: string): Promise<string> {
  const secret = newSalt();
  const since = gateway.now();
  await sessions.put(gateway, gateway.crypto.digest(secret), {
    person,
    since,
    expires: since + SESSION_SECONDS * 1000,
  });
  return secret;
}

/** Undefined once the session has expired or been ended, or its person was suspended or lost a key. */
export async function callerOfSession(gateway: Gateway, secret: string): Promise<PersonCaller | undefined> {
  const session = await sessions.get(gateway, gateway.crypto.digest(secret));
  const caller = session && { realm: gateway.id, person: session.person, since: session.since };
  return caller && !(await checkRole(gateway, caller, "anyone")) ? caller : undefined;
}

export function endSession(gateway: Gateway, secret: string): Promise<void> {
  return sessions.remove(gateway, gateway.crypto.digest(secret));
}

/** After a restore, which would otherwise bring back sessions that had been ended. */
export const endAllSessions = (gateway: Gateway) => sessions.remove(gateway);
