import type { Operation } from "./catalogue/operation";
import { chainTo, type Grant } from "./grants/grant";
import { groupBy } from "./group-by";
import type { OperationVersion, Person, RealmState, Role } from "./state";

export function currentOperation(state: RealmState, name: string): OperationVersion | undefined {
  return state.operations.get(name)?.at(-1);
}

export function currentOperations(state: RealmState): Operation[] {
  return [...state.operations.values()].map((versions) => versions.at(-1)!.definition);
}

/** The definition under which an action was sealed. */
export function operationOf(state: RealmState, action: { operation: string; version: number }): Operation {
  return state.operations.get(action.operation)![action.version - 1]!.definition;
}

/** A grant by its own id or by that of any of its renewals. */
export function grantNamed(state: RealmState, id: string): Grant | undefined {
  return state.grants.get(id) ?? state.grants.get(state.renewals.get(id) ?? "");
}

/** The chain of a grant that is known to exist. */
export function chainOf(state: RealmState, grant: string): Grant[] {
  return chainTo(state.grants, state.grants.get(grant)!);
}

export function hasRole(person: Person | undefined, role: Role): person is Person {
  return person !== undefined && !person.suspended && person.roles.includes(role);
}

/** Grants are only ever added, so an index of them holds for as long as their number does. */
const indexes = new WeakMap<RealmState["grants"], { size: number; byAgent: Map<string, Grant[]> }>();

export function grantsOf({ grants }: RealmState, agent: string): Grant[] {
  if (indexes.get(grants)?.size !== grants.size)
    indexes.set(grants, { size: grants.size, byAgent: groupBy(grants.values(), (grant) => grant.agent) });
  return indexes.get(grants)!.byAgent.get(agent) ?? [];
}
