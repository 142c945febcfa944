import type { Db } from "../../adapters/store/store";
import type { Params } from "../../kernel/catalogue/param";

/**
 * The ids of the intents whose effects a plan made and has not undone, oldest first. It is worked out from
 * the intents, since a run that could not be resumed leaves no outcome to say so.
 */
export async function standingEffects(db: Db, plan: string): Promise<string[]> {
  const steps = await db.planEffect.findMany({ where: { plan }, orderBy: { entry: "asc" } });
  if (steps.length === 0) return [];
  const executed = await db.intent.findMany({
    where: { id: { in: steps.map(({ intent }) => intent) }, status: "executed" },
    select: { id: true, params: true },
  });
  const paramsOf = new Map(executed.map(({ id, params }) => [id, JSON.parse(params) as Params]));
  const standing: { intent: string; site: string; params: Params }[] = [];
  for (const { intent, site, undo } of steps) {
    const params = paramsOf.get(intent);
    if (!params) continue;
    if (!undo) {
      standing.push({ intent, site, params });
      continue;
    }
    // An undo has its effect's site and some of its parameters. Erased ones rule nothing out.
    const undone = standing.findLastIndex(
      (effect) =>
        effect.site === site &&
        Object.entries(params).every(([name, value]) => (effect.params[name] ?? value) === value),
    );
    if (undone >= 0) standing.splice(undone, 1);
  }
  return standing.map(({ intent }) => intent);
}
