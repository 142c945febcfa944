import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { authorityBehind, listResolved, readOverview } from "@/lib/features/bank";
import type { Expectation } from "@/lib/kernel/bank/expectation";
import { groupBy } from "@/lib/kernel/group-by";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney, money } from "@/lib/kernel/money/money";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { plainFacts } from "../changes/views/plain-facts";
import { AuthorityCard } from "./authority-card";
import { ClaimsCard } from "./claims-card";
import { OUTCOME_COLUMNS } from "./outcome-columns";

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
    Account: accounts.find(({ value }) => value === account)?.label ?? account,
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

function Evidence({ status, evidence }: { status: string; evidence: string }) {
  const title =
    status === "failed"
      ? "This gives the limits back and lets each be sent again. Check with the bank yourself"
      : "This records each as performed";
  return (
    <Notice tone="warn" title={title}>
      The proposer’s evidence: <UntrustedText text={evidence} />
    </Notice>
  );
}

async function Resolution({
  change: { intent, status, evidence },
  gateway,
  caller,
}: ChangeProps<"outcome.resolve">) {
  const { nameOf } = unwrapOrRedirect(await readOverview(gateway, caller));
  return (
    <>
      <Evidence status={status} evidence={evidence} />
      <ClaimsCard intents={[intent]} />
      <AuthorityCard authority={(await authorityBehind(gateway, intent))!} nameOf={nameOf} />
    </>
  );
}

async function Resolutions({
  change: { intents, status, evidence },
  gateway,
  caller,
}: ChangeProps<"outcomes.resolve">) {
  const rows = unwrapOrRedirect(await listResolved(gateway, caller, intents));
  const amounts = rows.flatMap(({ amount }) => (amount ? money(amount) : []));
  const totals = [...groupBy(amounts, ({ currency }) => currency)].map(([currency, same]) =>
    displayMoney(formatMoney({ currency, minor: same.reduce((sum, { minor }) => sum + minor, 0n) })),
  );
  return (
    <>
      <Evidence status={status} evidence={evidence} />
      <ClaimsCard intents={intents} />
      <Card
        flush
        title="What it resolves"
        description={totals.length > 0 ? `In all ${totals.join(" and ")}` : undefined}
      >
        <Table
          label="What it resolves"
          rows={rows}
          rowKey={({ intent }) => intent}
          columns={OUTCOME_COLUMNS}
        />
      </Card>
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
  "outcomes.resolve": {
    shows: ["intents", "status", "evidence"],
    title: ({ intents: { length }, status }) =>
      `Resolve ${length === 1 ? "an unknown outcome" : `${length} unknown outcomes`} as ${status}`,
    Body: Resolutions,
  },
} satisfies Partial<ChangeViews>;
