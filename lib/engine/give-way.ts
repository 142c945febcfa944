import { setImmediate } from "node:timers/promises";

const TURN_MS = 2;

/** Goes through a long list on the thread that decides proposals, and lets them in every few milliseconds. */
export async function eachGivingWay<Item>(items: Iterable<Item>, work?: (item: Item) => void): Promise<void> {
  let turnEnds = 0;
  for (const item of items) {
    work?.(item);
    if (performance.now() < turnEnds) continue;
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  }
}
