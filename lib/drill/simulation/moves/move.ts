import type { Random } from "../../../demo/random";
import type { OpenStatus } from "../../../kernel/intents/status";
import type { Deed, Realm } from "../realm";

/** One realm being played. `post` holds what has been signed and has not arrived yet. */
export interface Play {
  realm: Realm;
  random: Random;
  post: Deed[][];
}

/** How often it is chosen, and what it leads to. A move that finds nothing to act on gives undefined. */
export type Move = [weight: number, make: (play: Play) => Deed[] | undefined];

export const oneIn = ({ random }: Play, chances: number) => random.below(chances) === 0;

export const withOne = <T>({ random }: Play, items: Iterable<T>, use: (item: T) => Deed[] | undefined) => {
  const all = [...items];
  return all.length > 0 ? use(random.pick(all)) : undefined;
};

/** Favours the last few, so that moves pile up on the same thing. */
export const withRecent = <T>(play: Play, items: T[], use: (item: T) => Deed[] | undefined) =>
  withOne(play, oneIn(play, 4) ? items : items.slice(-3), use);

export function intentsIn({ realm }: Play, ...statuses: OpenStatus[]) {
  const open = [...realm.log.state.intents.values()];
  return statuses.length > 0 ? open.filter(({ status }) => statuses.includes(status)) : open;
}
