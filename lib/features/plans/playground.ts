import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { authorityHeld } from "../../kernel/plans/admission";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { checkPlan, planSurface, type PlanCheck } from "./check-plan";

const AUDIENCE = ["admin", "auditor"] as const;
const trialSchema = z.object({ agent: z.string().max(100), grant: z.string().max(128), source: z.string() });

const MAX_OFFERED_GRANTS = 200;

/** The valid grants of enrolled agents that name the most, with what a plan can reach under the one asked for. */
export async function openPlayground(gateway: Gateway, caller: PersonCaller, wanted: string | undefined) {
  const grants = await readAs(gateway, caller, AUDIENCE, (state, _person, time) =>
    [...state.grants.values()]
      .filter(
        ({ id, agent }) =>
          state.agents.get(agent)!.root === agent &&
          "chain" in authorityHeld(state, { agent, grant: id }, time),
      )
      .reverse()
      .sort((first, second) => second.terms.permissions.length - first.terms.permissions.length)
      .filter(({ id }, position) => position < MAX_OFFERED_GRANTS || id === wanted)
      .map(({ id, agent, terms }) => ({
        agent,
        grant: id,
        label: `${state.agents.get(agent)!.name} (${terms.label})`,
      })),
  );
  if (isRefusal(grants)) return grants;
  const chosen = grants.find(({ grant }) => grant === wanted) ?? grants[0];
  const surface = chosen && (await planSurface(gateway, chosen));
  return isRefusal(surface) ? surface : { grants, chosen: chosen && { ...chosen, ...surface! } };
}

/** Checks a plan as if the agent had sent it. A person's source gets no more trust than a model's. */
export async function tryPlan(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<PlanCheck | Refusal> {
  const trial = (await checkRole(gateway, caller, AUDIENCE)) ?? parseWith(trialSchema, input);
  return isRefusal(trial) ? trial : checkPlan(gateway, trial, trial.source);
}
