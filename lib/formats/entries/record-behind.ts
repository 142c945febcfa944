import type { Action } from "../../kernel/catalogue/action";
import type { PayeeDetails } from "../../kernel/catalogue/bank-account";
import { attachedText, type Contents } from "../../kernel/crypto/attachment";
import type { Primitives } from "../../kernel/crypto/primitives";
import type { Proposal } from "../../kernel/intents/proposal";
import { operationOf } from "../../kernel/lookup";
import { beneficiaryOf, type RecordDetails } from "../../kernel/refunds/bank-record";
import type { RealmState } from "../../kernel/state";

/** A proposal's bank record and whom it pays. Undefined unless both attachments match their digests. */
export function recordBehind(
  crypto: Primitives,
  state: RealmState,
  { action, facts }: Proposal,
  attachments: Contents | undefined,
) {
  const [plain, details] = [action.digest, facts?.record?.details ?? ""].map((digest) => {
    const content = attachments?.[digest];
    return content && crypto.digest(content) === digest ? JSON.parse(attachedText(content)) : undefined;
  }) as [Action | undefined, RecordDetails | undefined];
  if (!plain || !details) return undefined;
  const { bankRecord } = operationOf(state, action);
  return { details, beneficiary: beneficiaryOf(bankRecord, plain.params, details) as PayeeDetails };
}
