import { dueBeyondIntents, dueForIntents } from "./follow-ups";
import type { Gateway, Submission } from "./gateway";
import { repeat, type Service } from "./repeat";

/** Requests are served between one look and the next, so none waits for more than about a millisecond. */
const INTENTS_PER_LOOK = 250;

/** Expires and releases whatever time has caught up with. If replicas race, `decide` refuses the slower. */
export async function runTimers(gateway: Gateway): Promise<void> {
  const ids = await gateway.read(({ intents }) => [...intents.keys()]);
  const due: Submission[][] = [];
  while (ids.length > 0)
    due.push(
      await gateway.read((state, time) => dueForIntents(state, ids.splice(0, INTENTS_PER_LOOK), time)),
    );
  due.push(await gateway.read(dueBeyondIntents));
  await gateway.submitAll(due.flat());
}

/** Looking at an open intent takes about a hundredth of this, so that is the share of a core that timers use. */
const REST_MS_PER_INTENT = 0.3;

export function startTimers(gateway: Gateway): Service {
  let sweptAt = -Infinity;
  return repeat(gateway.log, 500, async () => {
    // This read is also how an idle replica learns of the others' entries.
    const open = await gateway.read(({ intents }) => intents.size);
    if (performance.now() - sweptAt < open * REST_MS_PER_INTENT) return;
    sweptAt = performance.now();
    await runTimers(gateway);
  });
}
