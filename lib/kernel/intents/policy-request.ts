import { localTimeAt } from "../calendar/realm-calendar";
import { paramOfType } from "../catalogue/operation";
import type { Origin, PolicyRequest } from "../policy/contract";
import { extrasOf } from "../policy/extras";
import type { Payee, RealmState } from "../state";
import { NO_CASE } from "./case-facts";
import type { CheckedIntent } from "./normal-form";
import type { IntentFindings } from "./open-intent";
import type { Proposal } from "./proposal";

const AUTHOR_ONLY: Origin[] = ["author"];
export const originsOf = ({ source }: Proposal) => (source.kind === "plan" ? source.origins : AUTHOR_ONLY);

export type PayeeAsRuled = Pick<Payee, "id" | "groups" | "country" | "accountSince" | "accountChanged">;

export const ageDays = (payee: PayeeAsRuled, time: number) =>
  Math.floor((time - payee.accountSince) / 86_400_000);

type Asked = Pick<CheckedIntent, "proposal" | "agent" | "operation" | "exposure"> & {
  counterparty: PayeeAsRuled | undefined;
};

/** What the rules read. */
export function policyRequestOf(
  { proposal, agent, operation, exposure, counterparty: payee }: Asked,
  findings: IntentFindings,
  time: number,
  state: RealmState,
): PolicyRequest {
  const { action, facts } = proposal;
  const account =
    (action.params[paramOfType(operation, "account") ?? ""] as string | undefined) ?? facts?.record?.account;
  return {
    agent: agent.id,
    subAgent: proposal.agent !== agent.id,
    operation,
    params: action.params,
    exposure,
    payee: payee && {
      id: payee.id,
      groups: payee.groups,
      country: payee.country,
      payments: findings.payments ?? 0,
      detailsAgeDays: ageDays(payee, time),
      detailsChanged: payee.accountChanged,
      nameCheck: facts?.payee?.nameCheck ?? "not_possible",
      screening: facts?.payee?.screening ?? "not_checked",
    },
    record: facts?.lookUp?.values,
    risk: findings.risk.score,
    probation: findings.probation === true,
    duplicate: findings.duplicate === true,
    source: proposal.source.kind,
    origins: originsOf(proposal),
    extras: extrasOf(state, {
      exposure,
      account,
      attributes: {
        agent: agent.attributes,
        payee: state.payees.get(payee?.id ?? "")?.attributes,
        account: state.accounts.get(account ?? "")?.attributes,
      },
      medianMinor: BigInt(findings.median ?? 0),
      time: localTimeAt(state.calendar, time),
      case: proposal.case ?? NO_CASE,
    }),
  };
}
