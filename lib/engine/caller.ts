import { hasRole } from "../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import type { Person, RealmState, Role } from "../kernel/state";
import type { Gateway } from "./gateway";

/** Who a door has authenticated. Each verb decides for itself what they may do. */
export interface PersonCaller {
  realm: string;
  person: string;
  /** When they signed in. A suspension or a replaced key since then ends the session. */
  since: number;
}

export interface AgentCaller {
  realm: string;
  agent: string;
}

/** `"anyone"` is every person in good standing, whatever their roles. */
type Audience = readonly Role[] | "anyone";

function personOf(
  realm: string,
  state: RealmState,
  caller: PersonCaller,
  audience: Audience,
): Person | Refusal {
  const person = caller.realm === realm ? state.people.get(caller.person) : undefined;
  if (!person || person.suspended || person.trustedSince > caller.since) {
    return refuse("unauthenticated", "signed_out", "Your session has ended. Sign in again");
  }
  if (audience === "anyone" || audience.some((role) => hasRole(person, role))) return person;
  return refuse("forbidden", "wrong_role", `This needs the role ${audience.join(" or ")}`);
}

/** Looks at the committed state on behalf of a person who has one of the roles. */
export function readAs<T>(
  gateway: Gateway,
  caller: PersonCaller,
  audience: Audience,
  look: (state: RealmState, person: Person, time: number) => T,
): Promise<T | Refusal> {
  return gateway.read((state, time) => {
    const person = personOf(gateway.id, state, caller, audience);
    return isRefusal(person) ? person : look(state, person, time);
  });
}

/** Refuses a caller who has none of the roles. */
export function checkRole(
  gateway: Gateway,
  caller: PersonCaller,
  audience: Audience,
): Promise<Refusal | undefined> {
  return readAs(gateway, caller, audience, () => undefined);
}

/** A session can only ever hand in its own person's signature. */
export function checkOwnSignature(caller: PersonCaller, signature: { person: string }): Refusal | undefined {
  return signature.person === caller.person
    ? undefined
    : refuse("forbidden", "wrong_signer", "The signature is not yours");
}
