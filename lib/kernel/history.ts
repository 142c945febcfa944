/** A running figure about the past, such as how much has been paid to one payee. Plain JSON. */
export type HistoryValue = Record<string, string | number | undefined>;

/**
 * What decisions need to know about finished work. The gateway keeps it in the database and loads only
 * the keys that a command `reads`; the verifier recomputes all of it. A `Map` will do.
 */
export interface History {
  get(key: string): HistoryValue | undefined;
  set(key: string, memo: HistoryValue): void;
}

export const INTENT_KEY_PREFIX = "intent ";

/** Present once an intent with this id has been decided. */
export const intentKey = (id: string) => INTENT_KEY_PREFIX + id;
