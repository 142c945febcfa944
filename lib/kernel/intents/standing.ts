import type { Reason } from "../approvals/obligation";
import { exposureOf } from "../catalogue/action";
import { isPlanRead, paramOfType, type Operation } from "../catalogue/operation";
import { chainTo, lapseOf, type Grant } from "../grants/grant";
import type { Charge } from "../grants/limits";
import { outOfScope } from "../grants/scope";
import { currentOperation, grantNamed } from "../lookup";
import type { Money } from "../money/money";
import { refuse } from "../refusal";
import type { Agent, Payee, RealmState } from "../state";
import { dateFault } from "./dates";
import type { IntentFindings, Proposal } from "./open-intent";

/** A proposal set against the realm as it is now: its chain is valid and covers it. */
export interface CheckedIntent {
  proposal: Proposal;
  /** The enrolled agent. */
  agent: Agent;
  chain: Grant[];
  operation: Operation;
  exposure: Money | undefined;
  charge: Charge;
  payee: Payee | undefined;
}

export const isReason = (value: CheckedIntent | Reason): value is Reason => "code" in value;

function accountFault(state: RealmState, operation: Operation, { action }: Proposal): Reason | undefined {
  for (const name of operation.order) {
    const id = operation.params[name]!.type === "account" ? action.params[name] : undefined;
    if (id !== undefined && !state.accounts.has(id as string)) return { code: "account_unknown" };
  }
  return undefined;
}

/**
 * Checks agent, chain, scope and payee. It runs on proposal, while the intent waits, at minting and at
 * spending. `findings` are those of the proposal, once there are some.
 */
export function checkIntent(
  state: RealmState,
  proposal: Proposal,
  findings: IntentFindings | undefined,
  time: number,
): CheckedIntent | Reason {
  const { action, facts } = proposal;
  const leaf = grantNamed(state, proposal.grant);
  if (leaf?.agent !== proposal.agent) return { code: "grant_unknown" };
  const chain = chainTo(state.grants, leaf);
  const agent = state.agents.get(state.agents.get(proposal.agent)!.root)!;
  if (agent.suspended) return { code: "agent_suspended" };
  const lapse = lapseOf(chain, time);
  if (lapse) return lapse;

  const { definition: operation, version } = currentOperation(state, action.operation)!;
  if (version !== action.version) return { code: "operation_changed" };
  const payeeId = action.params[paramOfType(operation, "payee") ?? ""];
  // Until it is resumed, a payment that waits for its payee has none, and `assess` lets nothing release it.
  const awaitsPayee = facts?.proposedPayee !== undefined && proposal.source.kind === "envelope";
  const payee = awaitsPayee ? undefined : state.payees.get((payeeId ?? "") as string);
  const recordId = action.params[paramOfType(operation, "record") ?? ""];
  const record = recordId !== undefined && facts?.record?.id === recordId ? facts.record : undefined;

  const fromPlan = proposal.source.kind === "plan";
  const fault = outOfScope(chain, {
    operation,
    params: action.params,
    payee,
    recordAccount: record?.account,
    fromPlan,
  });
  if (fault) return fault;
  if (isPlanRead(operation) && !fromPlan) return { code: "plans_only" };
  // A payee outside the grant and one outside the register get the same answer.
  if (awaitsPayee ? payeeId !== facts.proposedPayee!.id : payeeId !== undefined && !payee)
    return { code: "payee_not_granted", grant: leaf.id };
  if ((recordId !== undefined || facts?.record) && !record) return { code: "record_unknown" };
  if (payee?.blocked) return { code: "payee_blocked" };
  if (findings && findings.payee !== payee?.details) return { code: "payee_changed" };

  const exposure = exposureOf(operation, action.params);
  const charge = { operation: operation.name, currency: exposure?.currency, minor: exposure?.minor ?? 0n };
  return (
    accountFault(state, operation, proposal) ??
    dateFault(state, action, time) ?? { proposal, agent, chain, operation, exposure, charge, payee }
  );
}

/** The freeze that stops this action for now, if there is one. */
export function freezeOn(
  { freezes }: RealmState,
  { agent, operation }: Pick<CheckedIntent, "agent" | "operation">,
): Reason | undefined {
  if (freezes.size === 0) return undefined;
  if (freezes.has("realm")) return { code: "realm_frozen" };
  if (freezes.has(`agent ${agent.id}`)) return { code: "agent_frozen" };
  return freezes.has(`operation ${operation.name}`) ? { code: "operation_frozen" } : undefined;
}

export const pausedBy = ({ code }: Reason) =>
  refuse("conflict", code, "This waits until the freeze is lifted");
