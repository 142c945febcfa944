import type { Bulk } from "../../adapters/store/store";
import type { Params } from "../../kernel/catalogue/param";

/** A plan that failed or was stopped should have undone its effects. */
export const shouldHaveUndone = (status: string) => status === "failed" || status === "cancelled";

/**
 * The ids of the intents whose effects a plan made and has not undone, oldest first. It is worked out from
 * the intents, since a run that could not be resumed leaves no outcome to say so.
 */
export async function standingEffects(sql: Bulk, plan: string): Promise<string[]> {
  const steps = await sql.query<{ intent: string; site: string; undo: boolean | bigint }>(
    `SELECT "intent", "site", "undo" FROM "PlanEffect" WHERE "plan" IN (VALUES ?) ORDER BY "entry"`,
    [[plan]],
  );
  const executed = await sql.query<{ id: string; params: string }>(
    `SELECT "id", "params" FROM "Intent" WHERE "id" IN (VALUES ?) AND "status" = 'executed'`,
    steps.map(({ intent }) => [intent]),
  );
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
