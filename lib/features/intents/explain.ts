import { inWholeUnits } from "../../formats/duration";
import type { Reason } from "../../kernel/approvals/obligation";
import { factIn } from "../../kernel/grants/keys";
import { displayMoney } from "../../kernel/money/display";
import type { ExplainedReason } from "../../kernel/refusal";

/** Every fixed reason code of an intent, with its sentence. A rule's reason has the rule's id as its code. */
export const REASONS: Record<string, string> = {
  within_authority: "The action is within its grant, its unattended limits and the policy",
  approved: "The action has the approvals that it needed",
  grant_unknown: "The agent holds no grant with this id",
  grant_revoked: "A grant in the chain has been revoked",
  grant_expired: "A grant in the chain has expired",
  grant_not_yet_valid: "A grant in the chain is not valid yet",
  agent_suspended: "The agent is suspended",
  agent_observed: "The agent is observed, so nothing is sent for it and it can run no plan",
  realm_frozen: "The realm is frozen",
  agent_frozen: "The agent is frozen",
  operation_frozen: "The operation is frozen",
  key_replaced: "The agent's key was replaced after it signed this",
  uncounted_amount: "The action gives a second amount, which no limit would count",
  time_zone_changed:
    "The bank's time zone was changed while the intent waited, and a signed date is never moved",
  stopped: "A person stopped it",
  new_account: "The action pays an account that is not the original's or the payee's, so it needs two people",
  unscreened:
    "Nobody has screened the payee. Two admins must set a check service, or sign that screening happens elsewhere",
  objected_before:
    "A panel did not pass an earlier action of this agent for the same payee, so a person decides",
  total_held:
    "The rules were also asked about the total to this payee in its batch or plan, and in the last day's approvals",
  total_forbidden:
    "The rules forbid the total to this payee in its batch or plan, and in the last day's approvals",
  operation_not_granted: "The grant does not include this operation",
  operation_changed: "The operation was redefined while the intent waited",
  plans_only: "The grant can be used only through a plan",
  account_not_granted: "The grant does not include this account",
  account_unknown: "The realm has no such account",
  account_changed: "The number of the account was changed while the intent waited",
  payee_not_granted: "The payee is not in the register, or not in the grant",
  payee_blocked: "The payee is blocked",
  payee_changed: "The payee's details changed while the intent waited",
  country_not_granted: "The grant does not include the payee's country",
  choice_not_granted: "The grant does not include one of the chosen values",
  currency_not_granted: "The grant has no limit in this currency",
  record_unknown:
    "There is no such record: no payment at the bank, bill in the ledger or answer from the look-up",
  record_required: "The grant requires a record, and the action names no bill in the ledger",
  record_exceeded: "Actions against this record would total more than it, or are in another currency",
  record_unclear: "An earlier payment of this bill may not be in the ledger's amount yet",
  record_not_failed: "Only a payment that has definitely failed can be repaired",
  record_reversed: "The bank has taken this payment back",
  record_uploaded: "The bank record rests on a file that a person uploaded",
  record_doubtful: "The bank may only have refused a second copy of this payment. Check that it was not paid",
  record_before_upgrade:
    "The bank record is older than rules version 2. Check that it is real money, still owed, and not taken back",
  record_other_money:
    "Either the operation or what it acts on is on the sandbox, and the other is real money",
  no_standing_order: "The agent has no such standing order on this account, or it is already cancelled",
  beneficiary_changed: "The action pays another name or account than its bank record",
  beneficiary_screened: "The beneficiary's name is on a screening list",
  payee_changed_since: "The payee's account has changed in the register since the original payment",
  payee_pending: "The action waits for its proposed payee to be registered",
  cut_off_passed: "The bank's cut-off for the action's date has passed, and a signed date is never moved",
  not_a_business_day: "The bank is closed on the action's date, and a signed date is never moved",
  not_a_transfer: "A payment file holds only single transfers from an account to a beneficiary",
  unfit_for_file:
    "A payment file carries at most 140 characters of reference, as written for the bank, and no control characters",
  qr_reference_required:
    "A Swiss QR-IBAN takes only CHF or EUR, with the 27 digits of the bill's QR reference as the whole reference",
  too_large_for_sepa: "A SEPA payment is at most 999,999,999.99 EUR",
  debtor_bic_required: "A Swiss payment file needs the BIC of a paying account that is not Swiss",
  file_profile_changed: "The profile of the bank's payment files has changed since this was proposed",
  resolved_by_admins: "The outcome was unknown, and two admins have established that the action failed",
  limit_exceeded: "The action would pass a hard limit",
  unattended_limit: "The action is beyond what the agent may do without a person",
  budget_needs_rate:
    "A hard budget cannot count this currency. The action cannot go until two admins set an exchange rate",
  no_rate: "The realm has no exchange rate for this currency, and a rule or a budget needs one",
  paid_after_failure: "An earlier attempt failed, but the bank has since said that it paid it",
  duplicate: "It probably repeats an open or executed intent",
  resubmitted: "It probably repeats an intent that an approver rejected or returned",
  batch: "The action is a line of a batch, which a person always decides",
  struck_out: "An approver struck the line out of its batch",
  screening_hit: "The payee's name is on a screening list",
  checks_unavailable:
    "The payee's name check or screening, or the look-up of the record, could not be completed",
  panel_unavailable: "No reviewer panel can take this, so a person decides",
  panel_objected: "A reviewer objected, so a person decides",
  panel_abstained: "A reviewer abstained, so a person decides",
  panel_malformed: "A reviewer's answer could not be read, so a person decides",
  panel_timeout: "A reviewer did not answer in time, so a person decides",
  scheduled: "The action waits for its date",
  private_data: "Private bank data would leave in text, and no rule marked @disclose permits that",
  confirmation: "The plan asks a person to confirm this payee",
  no_permit: "No rule permits this action",
  policy_error: "A rule could not be evaluated, which denies the action",
  policy_changed: "The policy, a limit or an approval changed after the token was minted",
  deadline_passed: "The deadline passed before the intent was decided and released",
  clock_set_back: "The realm's clock was wrong while this was under way, and has been set back",
  token_expired: "The token was not spent in time",
  cancelled_by_agent: "The agent withdrew the intent",
  rejected: "An approver rejected the intent",
  changes_requested: "An approver returned the intent for changes",
  insufficient_funds: "The account has insufficient funds",
  currency_mismatch: "The account is in another currency",
  same_account: "The money would leave and reach the same account",
  start_day_passed: "The day of the first payment has passed",
  invalid_payee: "The proposed id, name or IBAN is not valid. The result says which",
  connector_refused: "The connector refused the action",
  connector_unreachable: "The connector could not be reached, so nothing was sent",
  handshake_failed: "The TLS handshake with the connector failed, so nothing was sent",
  no_access_token: "The connector's token endpoint gave no access token, so nothing was sent",
  retrying:
    "The connector has not performed the action, which will be sent again and can be stopped meanwhile",
  retries_exhausted: "The connector put the action off 20 times, and never performed it",
  secret_unusable: "The connector's certificate or key cannot be read, so nothing was sent",
  secret_missing: "A secret that the connector needs is not set, so nothing was sent",
  unsafe_parameter: "A parameter could have altered the request's address or headers, so nothing was sent",
  read_failed: "The read got an error or no answer. It can be asked again",
  command_missing: "The server has no command for this connector, so nothing was called",
  operation_suspended: "The upstream tool no longer matches what admins pinned, so it was not called",
  no_mail_address: "The payee has no email address in the register, so nothing was sent",
  invoice_unknown: "The ledger has no such invoice for the accounts and payees that the grant allows",
  invoice_reserved: "Another plan has reserved the invoice",
  invoice_paid: "The invoice has been paid, or its payment is under way",
  plan_only: "Only a plan can reserve or release an invoice",
  no_provider: "No installed provider performs this operation",
  not_performed: "The executor learnt of its spend too late, and did not perform the action",
  order_damaged: "What the database holds of the action does not match the log, so it was not sent",
  outcome_resolved: "The outcome was unknown for a time, and the action has since been confirmed",
  outcome_unknown: "The connector did not say whether it performed the action",
};

/** `hour`, `7 days` */
export function describeSeconds(seconds: number): string {
  const [count, unit] = inWholeUnits(seconds);
  return count === 1 ? unit : `${count} ${unit}s`;
}

/** `per customer`, for the key `record.customer`. */
export const describeKey = (per: string) => `per ${factIn(per) ?? per}`;

function describeLimit({ kind, cap, seconds, per }: NonNullable<Reason["limit"]>, budget?: string): string {
  const amount = kind === "count" ? `${cap} ${cap === "1" ? "action" : "actions"}` : displayMoney(cap);
  if (kind === "each") return `${amount} an action`;
  const life = budget ? "in all" : "over the grant's life";
  const period = seconds === undefined ? life : `in any ${describeSeconds(seconds)}`;
  return `${amount}${per ? ` ${describeKey(per)}` : ""} ${period}${budget ? `, in the budget ${budget}` : ""}`;
}

export type Explainable = Reason & { earlier?: string | undefined; detail?: string | undefined };

/** Put before a code from outside that would read as one of ours. */
export const OUTSIDE_PREFIX = "outside_";

/** The sentence for a reason. `ruleReason` gives a rule's own `@reason`. */
export function explain(
  ground: Explainable,
  ruleReason: (rule: string) => string | undefined,
): ExplainedReason & { rule?: string } {
  const { code, rule, limit, excess, earlier } = ground;
  if (rule === code) return { code, rule, message: ruleReason(rule) ?? `Rule ${rule} applies` };
  const sentence = Object.hasOwn(REASONS, code)
    ? REASONS[code]!
    : `The connector answered ${code.replace(OUTSIDE_PREFIX, "")}`;
  const detail = limit
    ? describeLimit(limit, ground.budget)
    : excess
      ? `${displayMoney(excess)} too much${code === "record_unclear" ? " in that case" : ""}`
      : (earlier ?? ground.detail);
  return { code, rule, message: detail ? `${sentence}: ${detail}` : sentence };
}
