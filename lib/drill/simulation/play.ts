import { seededRandom, type Random } from "../../demo/random";
import { publish, sign } from "./changes";
import { fork } from "./fork";
import { FOUNDERS } from "./furnish";
import { ADMIN_MOVES, POLICIES } from "./moves/admin-moves";
import { AGENT_MOVES } from "./moves/agent-moves";
import { BILL_MOVES } from "./moves/bill-moves";
import { CONNECTOR_MOVES } from "./moves/connector-moves";
import { oneIn } from "./moves/move";
import { PEOPLE_MOVES } from "./moves/people-moves";
import { WORLD_MOVES } from "./moves/world-moves";
import { perform, type Realm } from "./realm";

export const MOVES = Object.entries({
  ...AGENT_MOVES,
  ...PEOPLE_MOVES,
  ...ADMIN_MOVES,
  ...WORLD_MOVES,
  ...BILL_MOVES,
  ...CONNECTOR_MOVES,
});

const STEP_MS = 250;

/** Each realm has a temper of its own, since an even mixture seldom does one rare thing twice in a row. */
function chooserOf(random: Random) {
  let total = 0;
  const upTo = MOVES.map(([, [weight]]) => (total += weight * random.pick([0.2, 1, 1, 3])));
  return () => {
    const drawn = random.next() * total;
    return MOVES[upTo.findIndex((bound) => drawn < bound)]!;
  };
}

/** Plays random moves in a fork of the furnished realm, until the steps are used up or the model objects. */
export function play(furnished: Realm, seed: string, steps: number): { realm: Realm; steps: number } {
  const [realm, random] = [fork(furnished), seededRandom(seed)];
  const playing = { realm, random, post: [] as Parameters<typeof perform>[1][] };
  const choose = chooserOf(random);
  perform(realm, sign(realm, FOUNDERS, publish(random.pick(POLICIES))));
  let step = 0;
  while (step < steps && realm.model.violations.length === 0) {
    const [name, [, make]] = choose();
    const deeds = make(playing);
    if (!deeds) continue;
    if (deeds.length > 0 && oneIn(playing, 12)) playing.post.push(deeds);
    else perform(realm, deeds);
    realm.model.count(`move: ${name}`);
    realm.time += STEP_MS;
    step++;
  }
  return { realm, steps: step };
}
