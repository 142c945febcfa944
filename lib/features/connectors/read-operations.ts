import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { hasEnded } from "../../kernel/grants/new-link";
import { permissionFor } from "../../kernel/grants/terms";
import { hasRole } from "../../kernel/lookup";
import { refuse } from "../../kernel/refusal";
import { OVERSEERS } from "../grants/names";

export function listOperations(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, OVERSEERS, (state, person) => ({
    operations: [...state.operations].map(([name, versions]) => ({
      ...versions.at(-1)!,
      frozen: state.freezes.has(`operation ${name}`),
    })),
    connectors: [...state.connectors.values()].map(({ id, type }) => ({ id, type })),
    mayEdit: hasRole(person, "admin"),
  }));
}

export function readOperation(gateway: Gateway, caller: PersonCaller, name: string) {
  return readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const versions = state.operations.get(name);
    if (!versions) return refuse("absent", "not_found", "There is no such operation");
    const grants = [...state.grants.values()].filter(
      (grant) => permissionFor(grant.terms, name) && !hasEnded(state, grant, time),
    );
    const waiting = [...state.intents.values()].filter(
      ({ proposal, token }) => proposal.action.operation === name && !token,
    );
    return {
      versions,
      grants: grants.length,
      waiting: waiting.length,
      frozen: state.freezes.has(`operation ${name}`),
      replaces: state.versions.get(`operation ${name}`) ?? 0,
      mayEdit: hasRole(person, "admin"),
    };
  });
}
