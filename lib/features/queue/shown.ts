import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { recordBehind } from "../../formats/entries/record-behind";
import type { Obligation } from "../../kernel/approvals/obligation";
import { perOperation, type Action } from "../../kernel/catalogue/action";
import { operationViewSchema, type OperationView } from "../../kernel/catalogue/operation";
import { attachedText, type Contents } from "../../kernel/crypto/attachment";
import { releaseWindowOf, type ReleaseWindow } from "../../kernel/intents/dates";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { Facts } from "../../kernel/intents/proposal";
import type { Risk } from "../../kernel/intents/risk-score";
import { operationOf } from "../../kernel/lookup";
import type { ExplainedReason } from "../../kernel/refusal";
import { asFiled, type AsFiled } from "../bank/transfer-of";
import { reasonsOf } from "../intents/projection";
import { policyPublishedAt } from "../policy/read-policy";
import { storyOf } from "../records/latest-facts";

export type HoldReason = ExplainedReason & { kind: Obligation["kind"]; rule?: string | undefined };

/** What the console draws an intent from. The browser builds the ballot out of these same values. */
export interface Shown {
  id: string;
  operation: OperationView;
  /** The salted plain action, and the salted details of its payee. Absent once erased. */
  action: string | undefined;
  payee: string | undefined;
  /** The salted details of the bank record that the action names. */
  record: string | undefined;
  /** The salted facts of the record that its operation looked up, with the names of its key and its cap. */
  lookUp: { facts: string; key: string; cap: string | undefined } | undefined;
  original: { account: string; amount: string } | undefined;
  /** For a dated action: when its bank takes it. */
  release: ReleaseWindow | undefined;
  /** What its payment file says differently. It follows from the texts above and the profile that was logged. */
  filed: AsFiled | undefined;
  checks: Facts["payee"];
  holds: HoldReason[];
  risk: Risk | undefined;
  policy: number;
  deadline: number;
}

/** The part of an intent that a ballot covers. */
export type Ruled = Pick<OpenIntent, "proposal" | "obligations" | "policy" | "deadline"> & {
  findings: OpenIntent["findings"] | undefined;
};

const viewOfOperation = perOperation((operation) => operationViewSchema.parse(operation));

/** A rule is quoted from the version of the policy that held the intent. */
async function holdsOf(gateway: Gateway, obligations: Obligation[], version: number): Promise<HoldReason[]> {
  const state = gateway.peek();
  const isOutdated = version !== state.policy.version && obligations.some(({ rule }) => rule);
  const former = isOutdated ? await policyPublishedAt(gateway, version) : undefined;
  const then = former ? { ...state, policy: { ...former, version } } : state;
  return reasonsOf(gateway.policy, then, obligations).map((reason, at) => ({
    ...reason,
    kind: obligations[at]!.kind,
  }));
}

function filedOf(
  gateway: Gateway,
  proposal: Ruled["proposal"],
  attachments: Contents | undefined,
  payee: string | undefined,
) {
  const [state, action, { file, record } = {}] = [
    gateway.peek(),
    attachments?.[proposal.action.digest],
    proposal.facts,
  ];
  if (!file || !action) return undefined;
  return asFiled(gateway, file.profile, {
    operation: operationOf(state, proposal.action),
    params: (JSON.parse(attachedText(action)) as Action).params,
    creditor: payee
      ? profileIn<"payee">(payee)
      : recordBehind(gateway.crypto, state, proposal, attachments)?.beneficiary,
    recordAccount: record?.account,
  });
}

/** `attachments` are those of the entry that decided the intent. */
export async function shownOf(
  gateway: Gateway,
  { proposal, findings, obligations, policy, deadline }: Ruled,
  attachments: Contents | undefined,
): Promise<Shown> {
  const state = gateway.peek();
  const record = proposal.facts?.record;
  const details = findings?.payee ?? proposal.facts?.payee?.details;
  const found = proposal.facts?.lookUp?.details;
  // If they were read again, a later entry carries them.
  const facts = found && (attachments?.[found] ?? (await storyOf(gateway, proposal.id)).attachments[found]);
  const { key = "", cap } = operationOf(state, proposal.action).record ?? {};
  const payee = details && (await gateway.profile(details));
  return {
    id: proposal.id,
    operation: viewOfOperation(operationOf(state, proposal.action)),
    action: attachments?.[proposal.action.digest],
    payee,
    filed: await filedOf(gateway, proposal, attachments, payee),
    record: attachments?.[record?.details ?? ""],
    lookUp: facts ? { facts, key, cap } : undefined,
    original: record && { account: record.account, amount: record.amount },
    release: releaseWindowOf(state, proposal),
    checks: proposal.facts?.payee,
    holds: await holdsOf(gateway, obligations, policy),
    risk: findings?.risk,
    policy,
    deadline,
  };
}
