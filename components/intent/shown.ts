import type { Shown } from "@/lib/features/queue";
import { alarmsOf } from "@/lib/features/queue/browser";
import { warningsOf, type Ballot } from "@/lib/kernel/approvals/ballot";
import { exposureOf, type Action } from "@/lib/kernel/catalogue/action";
import type { PayeeDetails } from "@/lib/kernel/catalogue/bank-account";
import { attachedText } from "@/lib/kernel/crypto/attachment";
import type { FactValues } from "@/lib/kernel/records/look-up";
import { beneficiaryOf, type RecordDetails } from "@/lib/kernel/refunds/bank-record";

const opened = <T>(content: string | undefined) =>
  content === undefined ? undefined : (JSON.parse(attachedText(content)) as T);

/** What is drawn of an intent. It comes out of the very texts whose digests `ballotFrom` takes. */
export function readShown({ operation, action, payee, record: salted, lookUp, holds, risk, checks }: Shown) {
  const params = opened<Action>(action)?.params;
  const record = opened<RecordDetails>(salted);
  return {
    params,
    record,
    facts: opened<FactValues>(lookUp?.facts),
    payee:
      record && params
        ? (beneficiaryOf(operation.bankRecord, params, record) as PayeeDetails)
        : opened<PayeeDetails>(payee),
    exposure: params && exposureOf(operation, params),
    alarms: alarmsOf(holds, risk, checks?.nameCheck),
  };
}

export type Digest = (text: string) => string;

/** The ballot for what the page shows. If the realm holds anything else, the signature will not count. */
export function ballotFrom(
  { id, action, payee, record, lookUp, holds, risk, policy, deadline }: Shown,
  digest: Digest,
): Ballot {
  return {
    intent: id,
    action: digest(action ?? ""),
    payee: payee === undefined ? null : digest(payee),
    record: lookUp ? digest(lookUp.facts) : record && digest(record),
    warnings: warningsOf(holds, risk?.factors ?? {}),
    policy,
    deadline,
  };
}
