import { fork } from "./fork";
import { perform, submit, type Done, type Realm } from "./realm";

/** A deed that is left out. If it was logged, an entry that means nothing takes its place. */
export type Slot = Done | { deed: undefined; time: number; isLogged: boolean };

export const without = ({ time, isLogged }: Slot): Slot => ({ deed: undefined, time, isLogged });

/**
 * Decides and chains the deeds again, as a holder of the log key could. Signatures name entries by their
 * index, so a gap is filled: otherwise nearly everything after it would be refused, and nothing learnt.
 */
export function replay(furnished: Realm, slots: Slot[]): Realm {
  const realm = fork(furnished);
  realm.model.count = () => undefined;
  for (const { deed, time, isLogged } of slots) {
    realm.time = Math.max(realm.time, time);
    const isLoggedAgain = deed && perform(realm, [deed]);
    if (isLogged && !isLoggedAgain) submit(realm, { kind: "log.export", form: "bundle" });
    if (realm.model.violations.length > 0) break;
  }
  return realm;
}

/** Leaves out ever smaller stretches of deeds, for as long as the model finds the same fault. */
export function shorten(furnished: Realm, slots: Slot[], fault: string): Done[] {
  let kept = slots;
  for (let length = kept.length >> 1; length >= 1; length >>= 1) {
    const places = kept.flatMap(({ deed }, place) => (deed ? place : []));
    for (let end = places.length; end > 0; end -= length) {
      const dropped = new Set(places.slice(Math.max(0, end - length), end));
      const fewer = kept.map((slot, place) => (dropped.has(place) ? without(slot) : slot));
      if (replay(furnished, fewer).model.violations[0]?.fault === fault) kept = fewer;
    }
  }
  return replay(furnished, kept).trail;
}

export const linesOf = (trail: Done[]) =>
  trail.map(
    ({ deed, time, result }) =>
      `${new Date(time).toISOString().slice(5, 19)}  ${deed.says}${result && ` -> ${result}`}`,
  );
