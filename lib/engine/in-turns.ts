import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";

const AT_ONCE = 32;
const TURN_MS = 10;

/**
 * Gives a function to await between the steps of a long job, which lets other requests in once the job has had its
 * turn. Awaiting SQLite does not do that, since it answers without leaving the thread.
 */
export function takingTurns(): () => Promise<void> | undefined {
  let since = performance.now();
  let pause: Promise<void> | undefined;
  function resume() {
    [since, pause] = [performance.now(), undefined];
  }
  return () => (performance.now() - since < TURN_MS ? undefined : (pause ??= setImmediate().then(resume)));
}

/** Like `Promise.all` over `map`, but a connector or the database is asked only a few things at a time. */
export function inTurns<Item, Result>(
  items: Item[],
  work: (item: Item) => Result | Promise<Result>,
  atOnce = AT_ONCE,
) {
  const giveWay = takingTurns();
  return pLimit(atOnce).map(items, async (item) => {
    await giveWay();
    return work(item);
  });
}
