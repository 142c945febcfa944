import type { Reason } from "../approvals/obligation";
import type { Operation } from "../catalogue/operation";
import type { Context } from "../command";
import { lapseOf, type Grant } from "../grants/grant";
import { chainOf, currentOperations, grantNamed, operationOf } from "../lookup";
import type { Agent, RealmState } from "../state";
import { admit, type AdmittedPlan } from "./language/admit";
import { isRefused, type Refused } from "./language/diagnostics";
import type { LoweredPlan } from "./language/form";
import { readInputs } from "./language/inputs";
import { surfaceOf, type Library, type Surface } from "./language/surface";
import type { OpenPlan, PlanSubmission } from "./open-plan";

export interface AgentAuthority {
  /** The enrolled agent. */
  agent: Agent;
  chain: Grant[];
}

/** The chain that an agent holds under this grant, or why it confers nothing now. */
export function authorityHeld(
  state: RealmState,
  { agent: id, grant }: Pick<PlanSubmission, "agent" | "grant">,
  time: number,
): AgentAuthority | Reason {
  const leaf = grantNamed(state, grant);
  if (leaf?.agent !== id) return { code: "grant_unknown" };
  const chain = chainOf(state, leaf.id);
  const agent = state.agents.get(state.agents.get(id)!.root)!;
  if (agent.suspended) return { code: "agent_suspended" };
  if (state.observations.has(agent.id)) return { code: "agent_observed" };
  return lapseOf(chain, time) ?? { agent, chain };
}

export function currentLibraries(state: RealmState): Map<string, Library> {
  return new Map([...state.libraries].map(([name, versions]) => [name, versions.at(-1)!]));
}

export function mayDisclose(state: RealmState, { policy }: Pick<Context, "policy">): boolean {
  for (const rule of policy.inForce(state.policy).rules.values()) if (rule.discloses) return true;
  return false;
}

const mailServersOf = (state: RealmState) => (connector: string) =>
  state.connectors.get(connector)?.type === "smtp";

/** What a new plan can reach under this chain. */
export function surfaceIn(state: RealmState, chain: Grant[], disclosing: boolean): Surface {
  return surfaceOf({
    chain: chain.map(({ terms }) => terms),
    operations: currentOperations(state),
    libraries: currentLibraries(state),
    mayDisclose: disclosing,
    rules: state.rules,
    isMailServer: mailServersOf(state),
  });
}

/** Admission of a plan together with its inputs. */
export function admitWith(
  form: LoweredPlan,
  surface: Surface,
  inputs: Record<string, unknown>,
): AdmittedPlan | Refused {
  const admitted = admit(form, surface);
  if (!admitted.admitted) return admitted;
  const read = readInputs(admitted.proof, inputs);
  return isRefused(read) ? read : admitted;
}

/**
 * Admits an open plan again, in order to run it. Operations and libraries are the versions that it was
 * admitted and approved with, whatever has been published since.
 */
export function readmit(state: RealmState, plan: OpenPlan, form: LoweredPlan): AdmittedPlan | Refused {
  const pinned = ([name, digest]: [string, string]) =>
    [name, state.libraries.get(name)!.find((library) => library.digest === digest)!] as const;
  const surface = surfaceOf({
    chain: chainOf(state, plan.grant).map(({ terms }) => terms),
    operations: Object.keys(plan.bindings).map((name) => boundOperation(state, plan, name)),
    libraries: new Map(Object.entries(plan.proof.libraries).map(pinned)),
    // Each disclosing action must match a rule of the policy that is in force when it is proposed.
    mayDisclose: true,
    rules: plan.rules,
    isMailServer: mailServersOf(state),
  });
  return admit(form, surface);
}

export function boundOperation(state: RealmState, { bindings }: OpenPlan, operation: string): Operation {
  return operationOf(state, { operation, version: bindings[operation]! });
}
