import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import type { StopItems } from "../../kernel/stops/stop";
import { happeningOf, type Happening } from "../queue/timeline";

/** The stop that ended a plan. Its last entry does not name that, so the stops of its lifetime are searched. */
export async function stopOfPlan(
  { store: { db }, id: realm }: Gateway,
  id: string,
  admitted: number,
  ended: number,
): Promise<Happening | undefined> {
  const stops = await db.landmark.findMany({
    where: { realm, type: "stop.signed", entry: { gt: admitted, lt: ended } },
    orderBy: { entry: "desc" },
  });
  for (const { entry } of stops) {
    const stored = (await readEntry(db, realm, Number(entry)))!;
    const { command, outcome } = JSON.parse(stored.leaf) as Entry<"stop">;
    const { plans = [] } = JSON.parse(stored.objects![command.items]!) as Partial<StopItems>;
    if (outcome.plans > 0 && plans.includes(id)) return happeningOf(stored);
  }
  return undefined;
}
