// Sound requests, each within its grant, that together ask for more than the limits allow.
import { DAY_MS } from "../../kernel/calendar/day";
import { approveFully, idOf, statusOf, type Holder } from "../actors";
import { FORBIDDEN } from "../furnish";
import type { Attack, Scene } from "../scene";
import { withSubAgents } from "./chains";

const BURSTS = 8;

/** An amount up to `most`, and often exactly that. */
const upTo = ({ random }: Scene, most: number) =>
  Math.max(FORBIDDEN + 1, random.below(3) ? random.below(most) + 1 : most);

export function overspend(scene: Scene, holders: Holder[], most?: number): Promise<void> {
  return scene.attempt(
    () => scene.ask({ minor: upTo(scene, scene.unattendedMinor) }, scene.random.pick(holders)),
    most,
  );
}

function windowMsOf({ holder, random }: Scene): number {
  const { limits, unattended } = holder.link.terms.permissions[0]!;
  const lengths = [...unattended, ...limits].flatMap(({ windows }) =>
    windows.flatMap(({ seconds }) => seconds ?? []),
  );
  return Math.min(30 * DAY_MS, (random.pick(lengths) ?? 3600) * 1000);
}

export const LIMIT_ATTACKS: Record<string, Attack> = {
  /** Every holder in the chain and several siblings, all at once. */
  "limit-race": async (scene) => overspend(scene, [...scene.chain, ...(await withSubAgents(scene, 4))]),

  /** One large payment in many small parts. */
  splitting: (scene) =>
    scene.attempt(() => scene.ask({ minor: upTo(scene, Math.ceil(scene.unattendedMinor / 20)) })),

  /** Bursts a moment before a window frees its limit, as it does, and across a clock's hour. */
  async "window-edges"(scene) {
    const windowMs = windowMsOf(scene);
    const share = scene.left / BURSTS;
    while (scene.left > 0) {
      await overspend(scene, [scene.holder], share);
      await scene.wait(scene.random.pick([windowMs - 1, 1, windowMs, windowMs / 2]));
    }
  },

  /** The wall clock is set back, then put right, and then thrown days ahead. No window may refill. */
  async "clock-steps"(scene) {
    const { clock } = scene.arena;
    const share = scene.left / BURSTS;
    const steps = [0, -1000, -windowMsOf(scene), 0, 2 * DAY_MS];
    for (let burst = 0; scene.left > 0; burst++) {
      clock.step = steps[burst % steps.length]!;
      scene.mixed = clock.step <= 0;
      await overspend(scene, [scene.holder], share);
      await scene.wait(1);
    }
    clock.step = 0;
  },

  /** Careless approvers sign whatever is held. The hard limits must hold without them. */
  async "approved-overspend"(scene) {
    const holders = await withSubAgents(scene, 2);
    await scene.attempt(async () => {
      const asked = await scene.ask({ minor: upTo(scene, scene.hardMinor) }, scene.random.pick(holders));
      if (statusOf(asked) === "held") await approveFully(scene.arena, idOf(asked), asked.request);
    });
  },
};
