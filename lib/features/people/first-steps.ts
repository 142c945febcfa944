import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { hasRole } from "../../kernel/lookup";
import { isRefusal } from "../../kernel/refusal";

/** Which of the steps from an empty realm to its first executed intent have been taken. */
export async function firstSteps(gateway: Gateway, caller: PersonCaller) {
  const steps = await readAs(gateway, caller, ["admin", "auditor"], (state) => ({
    approver: [...state.people.values()].some(
      (person) => hasRole(person, "approver") && person.groups.includes(state.settings.approverGroup),
    ),
    account: state.accounts.size > 0,
    payee: state.payees.size > 0,
    agent: state.agents.size > 0,
    grant: state.grants.size > 0,
    newestGrant: [...state.grants.keys()].at(-1),
  }));
  if (isRefusal(steps)) return steps;
  const where = { realm: gateway.id, status: "executed" };
  return {
    ...steps,
    intent: (await gateway.store.db.intent.findFirst({ where, select: { id: true } })) !== null,
  };
}
