import type { Reason } from "../approvals/obligation";
import { budgetMeterName, coversAgent, coversOperation, type Budget } from "../budgets/budget";
import { exposureOf } from "../catalogue/action";
import type { Operation } from "../catalogue/operation";
import { groupBy } from "../group-by";
import type { Proposal } from "../intents/proposal";
import { grantNamed, operationOf } from "../lookup";
import type { Money } from "../money/money";
import { convert } from "../money/rates";
import { counterpartyOf, payeeIdOf } from "../payees/counterparty";
import type { RealmState } from "../state";
import { chainTo, type Grant } from "./grant";
import { factIn, hasKey, isPerPayee } from "./keys";
import { capsOf, LIMIT_KINDS, limitOf, meterKey, windowCapsOf, type Cap, type LimitKind } from "./limits";
import type { Terms } from "./terms";

/** Windows that an action must fit, over a meter that is not its grant's own: a budget's, or that of one key. */
export interface Allowance {
  owner: Pick<Reason, "grant" | "budget">;
  kind: LimitKind;
  windows: Cap[];
  /** The name of the meter. That of a key is in history, and begins with `STORED`. */
  meter: string;
  /** What the action counts for. Undefined if that needs a rate which the realm lacks. */
  minor: bigint | undefined;
}

export const STORED = "meter ";

/**
 * The action's value of a key. Actions that give none share one allowance, so leaving it out opens no other.
 * Undefined while the record's source is down, when the intent cannot be released anyway.
 */
function keyOf(state: RealmState, proposal: Proposal, operation: Operation, per: string) {
  const { action, facts } = proposal;
  const fact = factIn(per);
  if (fact !== undefined) {
    const found = facts?.lookUp;
    return found?.down ? undefined : String(found?.folded?.[fact] ?? found?.values[fact] ?? "");
  }
  if (!isPerPayee(operation, per)) return String(action.folded?.[per] ?? action.params[per] ?? "");
  const beneficiary = facts?.record && counterpartyOf(state, proposal, 0);
  return beneficiary ? beneficiary.id || `@${beneficiary.account}` : (payeeIdOf(operation, proposal) ?? "");
}

function countedBy({ rates }: RealmState, { currency }: Budget, exposure: Money | undefined) {
  return exposure && currency ? convert(rates, exposure, currency) : 0n;
}

/** A budget over all operations leaves those that have no such key out of a window per key. */
export const appliesTo = (budget: Budget, operation: Operation, { per }: Cap) =>
  per === undefined || budget.operations !== undefined || hasKey(operation, per);

export const budgetsOver = (state: RealmState, agent: string, operation: Operation) =>
  [...state.budgets.values()].filter(
    (budget) => coversOperation(budget, operation) && coversAgent(budget, agent),
  );

const keyedByTerms = new WeakMap<Terms, boolean>();

function hasKeyedWindows({ terms }: Grant): boolean {
  if (!keyedByTerms.has(terms)) {
    const limits = terms.permissions.flatMap((permission) => LIMIT_KINDS.flatMap((kind) => permission[kind]));
    keyedByTerms.set(
      terms,
      limits.some((limit) => capsOf(limit).keyed.length > 0),
    );
  }
  return keyedByTerms.get(terms)!;
}

/** From the agent's own grant upwards, and then the budgets. */
export function allowancesOf(state: RealmState, proposal: Proposal): Allowance[] {
  const leaf = grantNamed(state, proposal.grant);
  if (leaf?.agent !== proposal.agent) return [];
  const keyedLinks = chainTo(state.grants, leaf).filter(hasKeyedWindows).reverse();
  if (keyedLinks.length === 0 && state.budgets.size === 0) return [];
  const operation = operationOf(state, proposal.action);
  const exposure = exposureOf(operation, proposal.action.params);
  const lane = { operation: operation.name, currency: exposure?.currency };
  const allowances: Allowance[] = [];

  function addKeyed(whole: Allowance) {
    for (const [per, windows] of groupBy(whole.windows, (window) => window.per!)) {
      const key = keyOf(state, proposal, operation, per);
      if (key !== undefined)
        allowances.push({ ...whole, windows, meter: `${STORED}${whole.meter} ${per} ${key}` });
    }
  }

  for (const grant of keyedLinks) {
    for (const kind of LIMIT_KINDS) {
      const limit = limitOf(grant, kind, lane);
      const windows = limit && capsOf(limit).keyed;
      if (!windows?.length) continue;
      const meter = `${grant.id.slice(0, 32)} ${meterKey(kind, lane)}`;
      addKeyed({ owner: { grant: grant.id }, kind, windows, meter, minor: exposure?.minor ?? 0n });
    }
  }
  if (state.budgets.size === 0) return allowances;
  for (const budget of budgetsOver(state, state.agents.get(leaf.agent)!.root, operation)) {
    const [owner, minor] = [{ budget: budget.id }, countedBy(state, budget, exposure)];
    for (const kind of LIMIT_KINDS) {
      const { windows, keyed } = windowCapsOf(budget[kind]);
      // It is metered even with no window of this kind, so that one added later counts what came before.
      const whole = { owner, kind, windows, meter: budgetMeterName(budget, kind), minor };
      allowances.push(whole);
      if (keyed.length > 0)
        addKeyed({ ...whole, windows: keyed.filter((window) => appliesTo(budget, operation, window)) });
    }
  }
  return allowances;
}

/** The first budget with a total of this kind that cannot count the action, for want of a rate. */
export function lackingRate(allowances: Allowance[], kind: LimitKind): Reason | undefined {
  const lacking = allowances.find(
    ({ kind: own, minor, windows }) =>
      own === kind && minor === undefined && windows.some(({ total }) => total),
  );
  return lacking && { code: kind === "limits" ? "budget_needs_rate" : "no_rate", ...lacking.owner };
}
