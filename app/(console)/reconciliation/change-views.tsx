import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { authorityBehind, readOverview } from "@/lib/features/bank";
import type { Expectation } from "@/lib/kernel/bank/expectation";
import { displayMoney } from "@/lib/kernel/money/display";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { plainFacts } from "../changes/views/plain-facts";
import { AuthorityCard } from "./authority-card";
import { ClaimsCard } from "./claims-card";

async function ExpectationChange({
  change: { expectation },
  gateway,
  caller,
}: ChangeProps<"expectation.set">) {
  const { expectations, accounts } = unwrapOrRedirect(await readOverview(gateway, caller));
  const before = expectations.find(({ id }) => id === expectation.id);
  const factsOf = ({ id, label, account, code, payee, each, monthly, ...others }: Expectation) => ({
    Name: label,
    "Short id": id,
    Account: accounts.find(({ value }) => value === account)?.label,
    "Transaction code": code,
    Payee: payee,
    "Most for one debit": displayMoney(each),
    "Most in a month": displayMoney(monthly),
    ...plainFacts(others),
  });
  return (
    <BeforeAfter
      title="Debits that will raise no exception"
      before={before && factsOf(before)}
      after={factsOf(expectation)}
    />
  );
}

async function Resolution({
  change: { intent, status, evidence },
  gateway,
  caller,
}: ChangeProps<"outcome.resolve">) {
  const { nameOf } = unwrapOrRedirect(await readOverview(gateway, caller));
  const title =
    status === "failed"
      ? "This gives the limits back and lets it be sent again. Check with the bank yourself"
      : "This records it as performed";
  return (
    <>
      <Notice tone="warn" title={title}>
        The proposer’s evidence: <UntrustedText text={evidence} />
      </Notice>
      <ClaimsCard intents={[intent]} />
      <AuthorityCard authority={(await authorityBehind(gateway, intent))!} nameOf={nameOf} />
    </>
  );
}

export const RECONCILIATION_VIEWS = {
  "expectation.set": {
    shows: ["expectation"],
    title: ({ expectation }) => `Expect debits outside Procura: ${expectation.label}`,
    Body: ExpectationChange,
  },
  "expectation.remove": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Stop expecting the debits ${await nameOf("expectation", id)}`,
  },
  "outcome.resolve": {
    shows: ["intent", "status", "evidence"],
    title: ({ status }) => `Resolve an unknown outcome as ${status}`,
    Body: Resolution,
  },
} satisfies Partial<ChangeViews>;
