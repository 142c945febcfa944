import type { Obligation } from "../approvals/obligation";
import { exposureOf } from "../catalogue/action";
import { paramOfType, type Operation } from "../catalogue/operation";
import { chainTo, type Grant } from "../grants/grant";
import type { Charge, Reservation } from "../grants/limits";
import { grantNamed, operationOf } from "../lookup";
import type { Money } from "../money/money";
import { counterpartyOf, payeeOf, type Counterparty } from "../payees/counterparty";
import type { FactValues } from "../records/look-up";
import type { RecordFacts } from "../refunds/record-facts";
import type { Agent, Payee, RealmState } from "../state";
import type { IntentFindings, OpenIntent, Provenance } from "./open-intent";
import type { Proposal } from "./proposal";

/** An intent as the checks see it, whether it came in an envelope, as a line of a batch or as a step of a plan. */
export interface NormalForm {
  proposal: Proposal;
  provenance: Provenance;
  /** The enrolled agent. */
  agent: Agent;
  /** From the root down. Empty if the agent holds no such grant. */
  chain: Grant[];
  operation: Operation;
  exposure: Money | undefined;
  charge: Charge;
  /** The entry of the register that the action names. */
  payee: Payee | undefined;
  counterparty: Counterparty | undefined;
  /** The bank record that the action names. */
  record: RecordFacts | undefined;
  /** The facts of the record that its operation looks up, with text as tags. None while the source is down. */
  recordFacts: FactValues | undefined;
  /** What was found when it was proposed. A new proposal has none yet. */
  findings: IntentFindings | undefined;
  /** What its batch was approved with, which may be more than this line asked for. */
  batchObligations: Obligation[];
  /** Once it has a token, it already counts against its limits and its record. */
  reservation: Reservation | undefined;
}

declare const checked: unique symbol;

/** An intent that is within its authority now. Only `checkAuthority` makes one. */
export interface CheckedIntent extends NormalForm {
  readonly [checked]: true;
}

export type ProposedIntent = Pick<OpenIntent, "proposal" | "provenance" | "time"> &
  Partial<Pick<OpenIntent, "findings" | "reservation" | "batchNeeds">>;

export function normalize(state: RealmState, intent: ProposedIntent): NormalForm {
  const { proposal, provenance, findings, reservation, time } = intent;
  const { action, facts } = proposal;
  const leaf = grantNamed(state, proposal.grant);
  const operation = operationOf(state, action);
  const exposure = exposureOf(operation, action.params);
  const recordId = action.params[paramOfType(operation, "record") ?? ""];
  return {
    proposal,
    provenance,
    agent: state.agents.get(state.agents.get(proposal.agent)!.root)!,
    chain: leaf?.agent === proposal.agent ? chainTo(state.grants, leaf) : [],
    operation,
    exposure,
    charge: { operation: operation.name, currency: exposure?.currency, minor: exposure?.minor ?? 0n },
    payee: payeeOf(state, proposal),
    counterparty: counterpartyOf(state, proposal, time),
    record: recordId !== undefined && facts?.record?.id === recordId ? facts.record : undefined,
    recordFacts: facts?.lookUp?.values,
    findings,
    batchObligations: intent.batchNeeds?.obligations ?? [],
    reservation,
  };
}

/** Where the money goes and in what, so that payments to one place can be added up. */
export function destinationOf(state: RealmState, proposal: Proposal): string | undefined {
  const { action, facts } = proposal;
  const operation = operationOf(state, action);
  const currency = exposureOf(operation, action.params)?.currency;
  // A transfer's second account is the one that receives.
  const receiving = () => operation.order.filter((name) => operation.params[name]!.type === "account")[1];
  const to = facts?.record?.creditor ?? payeeOf(state, proposal)?.account ?? action.params[receiving() ?? ""];
  return currency && to !== undefined ? `${to} ${currency}` : undefined;
}
