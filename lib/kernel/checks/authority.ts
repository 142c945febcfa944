import type { Reason } from "../approvals/obligation";
import { moneyMovedBy } from "../bank/play-money";
import { uncountedAmountsOf } from "../catalogue/action";
import { isPlanRead, paramOfType } from "../catalogue/operation";
import { lapseOf } from "../grants/grant";
import { outOfScope, outsideCountries } from "../grants/scope";
import { dateFault } from "../intents/dates";
import { normalize, type CheckedIntent, type NormalForm, type ProposedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { currentOperation } from "../lookup";
import { awaitsPayee, payeeIdOf, reachesSamePayee } from "../payees/counterparty";
import { orderCancelledBy } from "../standing-orders/track";
import type { RealmState } from "../state";
import { existsIn, type Versioned } from "../versions/version";

interface AuthorityCheck extends Versioned {
  name: string;
  run(intent: NormalForm, state: RealmState, time: number): Reason | undefined;
}

const fails = (condition: boolean | undefined, code: string) => (condition ? { code } : undefined);

/**
 * The first half of the list of checks: whether the agent may ask for this at all. They read only the state
 * and the time, so they also run all the while that an intent waits, and the first to fail ends it.
 */
export const AUTHORITY_CHECKS: readonly AuthorityCheck[] = [
  { name: "grant", run: ({ chain }) => fails(chain.length === 0, "grant_unknown") },
  { name: "agent", run: ({ agent }) => fails(agent.suspended, "agent_suspended") },
  {
    name: "enforcement",
    since: 2,
    run: ({ agent }, { observations }) => fails(observations.has(agent.id), "agent_observed"),
  },
  { name: "chain", run: ({ chain }, _state, time) => lapseOf(chain, time) },
  {
    name: "key",
    since: 2,
    run: ({ proposal, provenance }, { agents }) =>
      fails(agents.get(proposal.agent)!.kid !== provenance.kid, "key_replaced"),
  },
  {
    name: "operation",
    run: ({ proposal: { action } }, state) =>
      fails(currentOperation(state, action.operation)!.version !== action.version, "operation_changed"),
  },
  {
    name: "amounts",
    since: 2,
    run: ({ operation, proposal: { action } }) =>
      fails(
        uncountedAmountsOf(operation).some((name) => name in action.params),
        "uncounted_amount",
      ),
  },
  {
    name: "scope",
    run: ({ chain, operation, proposal, payee, record, provenance: { isProved } }) =>
      outOfScope(chain, {
        operation,
        params: proposal.action.params,
        payee,
        recordAccount: record?.account,
        fromPlan: isProved,
      }) ?? fails(isPlanRead(operation) && !isProved, "plans_only"),
  },
  {
    name: "payee",
    run({ proposal, operation, payee, chain }) {
      const id = payeeIdOf(operation, proposal);
      const isUnknown = awaitsPayee(proposal)
        ? id !== proposal.facts!.proposedPayee!.id
        : id !== undefined && !payee;
      // A payee outside the grant and one outside the register get the same answer.
      return isUnknown ? { code: "payee_not_granted", grant: chain.at(-1)!.id } : undefined;
    },
  },
  {
    name: "record",
    run({ proposal: { action, facts }, operation, record }) {
      const namesOne =
        (paramOfType(operation, "record") ?? "") in action.params || facts?.record !== undefined;
      return fails((namesOne && !record) || (operation.record && !facts?.lookUp), "record_unknown");
    },
  },
  {
    name: "country",
    since: 2,
    run: ({ chain, operation, record, counterparty }) =>
      record && counterparty!.country ? outsideCountries(chain, operation.name, counterparty!) : undefined,
  },
  { name: "block", run: ({ counterparty }) => fails(counterparty?.blocked, "payee_blocked") },
  {
    name: "details",
    run: (intent, state) =>
      fails(intent.findings && !reachesSamePayee(state, intent, intent.findings.payee), "payee_changed"),
  },
  {
    name: "accounts",
    run({ operation, proposal: { action } }, { accounts }) {
      const isUnknown = (name: string) =>
        operation.params[name]!.type === "account" &&
        name in action.params &&
        !accounts.has(action.params[name] as string);
      return fails(operation.order.some(isUnknown), "account_unknown");
    },
  },
  {
    name: "standing order",
    run({ operation, agent, proposal: { action } }, state) {
      if (!paramOfType(operation, "standingOrder")) return undefined;
      const order = orderCancelledBy(state, action);
      const isOwn =
        order?.agent === agent.id && order.account === action.params[paramOfType(operation, "account")!];
      if (!isOwn || order.isCancelled) return { code: "no_standing_order" };
      return fails(order.money !== moneyMovedBy(state, operation), "record_other_money");
    },
  },
  { name: "date", run: ({ proposal }, state, time) => dateFault(state, proposal, time) },
  {
    name: "file",
    since: 2,
    run({ operation, proposal: { facts } }, { connectors }) {
      const bank = connectors.get(operation.connector);
      if (!facts?.file || bank?.type !== "iso20022") return undefined;
      // Under another profile the bank would get other words than those that were shown.
      const code = bank.profile === facts.file.profile ? facts.file.fault : "file_profile_changed";
      return code && { code };
    },
  },
];

export const isReason = (value: CheckedIntent | Reason): value is Reason => "code" in value;

export function checkAuthority(
  state: RealmState,
  intent: ProposedIntent & Pick<OpenIntent, "ending">,
  time: number,
): CheckedIntent | Reason {
  if (intent.ending) return intent.ending.ground;
  const normal = normalize(state, intent);
  for (const check of AUTHORITY_CHECKS) {
    const reason = existsIn(state.rules, check) && check.run(normal, state, time);
    if (reason) return reason;
  }
  return normal as CheckedIntent;
}
