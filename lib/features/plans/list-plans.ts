import { bulk } from "../../adapters/store/bulk";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Proof } from "../../kernel/plans/language/admit";
import type { PlanStatus } from "../../kernel/plans/open-plan";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { isRefusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { entriesOf, handlingOf } from "./plan-view";
import { shouldHaveUndone, standingEffects } from "./standing-effects";

const PAGE_ROWS = 50;

interface PlanFilter {
  status?: string | undefined;
  agent?: string | undefined;
  cursor?: string | undefined;
}

/** The plans that wait for an approval which the caller could give. */
export function plansToApprove(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, ROLES, (state, person, time) =>
    [...state.plans].flatMap(([id, plan]) => (checkPlanVoter(state, plan, person, time) ? [] : [id])),
  );
}

async function hasEffectsToHandle(gateway: Gateway, plan: string): Promise<boolean> {
  const effects = await standingEffects(bulk(gateway.store, gateway.store.db), plan);
  const entries = effects.length > 0 ? await entriesOf(gateway, plan) : [];
  return effects.some((effect) => !handlingOf(entries, effect));
}

/** Plans, refused ones too, newest first. */
export async function listPlans(
  gateway: Gateway,
  caller: PersonCaller,
  { status, agent, cursor }: PlanFilter,
) {
  const agents = await readAs(gateway, caller, ROLES, (state) =>
    [...state.agents.values()].filter(({ id, root }) => id === root).map(({ id, name }) => ({ id, name })),
  );
  if (isRefusal(agents)) return agents;
  const word = (text: string | undefined) => text?.replace(/[^\w.-]/g, "");
  const before = /^\d{1,15}$/.test(cursor ?? "") ? Number(cursor) : undefined;
  const rows = await gateway.store.db.plan.findMany({
    where: { realm: gateway.id, status: word(status), root: word(agent), entry: { lt: before } },
    orderBy: { entry: "desc" },
    take: PAGE_ROWS + 1,
  });
  const items = rows.slice(0, PAGE_ROWS).map(async (row) => {
    const calls = row.proof === null ? {} : (JSON.parse(row.proof) as Proof).calls;
    return {
      id: row.id,
      time: Number(row.time),
      agent: gateway.peek().agents.get(row.agent)!.name,
      status: row.status as PlanStatus,
      code: row.code,
      leftEffects: shouldHaveUndone(row.status) && (await hasEffectsToHandle(gateway, row.id)),
      exposure: JSON.parse(row.exposure) as Proof["exposure"],
      operations: Object.keys(calls).filter((operation) => calls[operation]! > 0),
    };
  });
  return {
    items: await Promise.all(items),
    agents,
    next: rows.length > PAGE_ROWS ? Number(rows[PAGE_ROWS - 1]!.entry) : null,
  };
}
