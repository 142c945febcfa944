import { ChangeButton } from "@/components/signing/change-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { Table, type Column } from "@/components/ui/table";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readOverview } from "@/lib/features/bank";
import type { Expectation } from "@/lib/kernel/bank/expectation";
import { Frame } from "../frame";
import { EditExpectation } from "./edit-expectation";

export const metadata = { title: "Expected debits" };

export default async function ExpectedPage() {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const overview = unwrapOrRedirect(await readOverview(gateway, caller));
  const { accounts, expectations, isAdmin } = overview;
  const editing: Column<Expectation> = {
    header: "Change",
    cell: (expectation) => (
      <div className="flex gap-2">
        <EditExpectation accounts={accounts} expectation={expectation} />
        <ChangeButton
          size="sm"
          label="Remove"
          title={`Remove ${expectation.label}`}
          confirm="Sign and remove"
          change={{ kind: "expectation.remove", id: expectation.id }}
        >
          From now on such debits have no authority. Your signature alone does this.
        </ChangeButton>
      </div>
    ),
  };
  return (
    <Frame overview={overview} at="/expected">
      <Card
        flush
        title="Expected debits"
        description="Debits made outside Procura that raise no exception, within their limits. A rule applies to files imported after it."
        actions={isAdmin && <EditExpectation accounts={accounts} />}
      >
        <Table
          label="Expected debits"
          rows={expectations}
          rowKey={({ id }) => id}
          columns={[
            { header: "Name", cell: ({ label }) => label },
            {
              header: "Account",
              secondary: true,
              cell: ({ account }) => accounts.find(({ value }) => value === account)!.label,
            },
            {
              header: "Known by",
              secondary: true,
              cell: ({ code, payee }) =>
                [code && `Code ${code}`, payee && `Payee ${payee}`].filter(Boolean).join(", "),
            },
            { header: "Each", numeric: true, secondary: true, cell: ({ each }) => <Money amount={each} /> },
            { header: "A month", numeric: true, cell: ({ monthly }) => <Money amount={monthly} /> },
            ...(isAdmin ? [editing] : []),
          ]}
          empty={
            <EmptyState title="No debit is expected">
              Add a rule for the bank’s fees, or each one will be an exception.
            </EmptyState>
          }
        />
      </Card>
    </Frame>
  );
}
