import { paramOfType } from "../catalogue/operation";
import type { DataSubject } from "../evidence/state";
import { operationOf } from "../lookup";
import type { RealmState } from "../state";
import type { Proposal } from "./proposal";

/** Whose data an intent's envelope, action and result are. */
export function intentSubject(state: RealmState, { id, action }: Proposal): DataSubject {
  const payee = action.params[paramOfType(operationOf(state, action), "payee") ?? ""];
  return payee === undefined ? { of: "intent", id } : { of: "payee", id: String(payee) };
}
