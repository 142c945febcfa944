import type { Entry } from "../../kernel/all-commands";
import { append } from "../../kernel/realm-log";
import { tell, type Deed, type Realm } from "./realm";

/** Members that nothing changes in place. The kernel's caches are keyed by them, so they must stay the same objects. */
const SHARED = new Set([
  "definition",
  "terms",
  "proposal",
  "proof",
  "submission",
  "key",
  "keys",
  "connectors",
  "bounds",
]);

/** `structuredClone` would cost several times a step. */
function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  if (value instanceof Set) return new Set(value) as T;
  if (value instanceof Map) {
    const map = new Map();
    for (const [key, member] of value) map.set(key, copy(member));
    return map as T;
  }
  const object = { ...value };
  for (const name in object) if (!SHARED.has(name)) object[name] = copy(object[name]);
  return object;
}

/** A realm that goes on from here by itself. */
export function fork(realm: Realm): Realm {
  const { log, history, model, stored, trail } = realm;
  return {
    ...realm,
    log: copy(log),
    history: new Map(history),
    model: copy(model),
    stored: [...stored],
    trail: [...trail],
  };
}

/** The gateway starts again from a snapshot and the text of the log. History is in the database, and stays. */
export const crash: Deed = {
  says: "the gateway crashes and starts again",
  do(realm) {
    realm.log = copy(realm.furnished);
    for (const { leaf, objects } of realm.stored)
      append(realm.log, JSON.parse(leaf) as Entry, leaf, { crypto: realm.stage.crypto, objects });
    tell(realm, { is: "crashed" });
    return undefined;
  },
};
