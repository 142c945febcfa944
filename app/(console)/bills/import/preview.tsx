"use client";

import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Form, SubmitButton } from "@/components/ui/form";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { InvoicePreview } from "@/lib/features/records";
import { displayMoney } from "@/lib/kernel/money/display";

const SHOWN_REASONS = 100;

export function LeftOut({ rows }: { rows: InvoicePreview["skipped"] }) {
  if (rows.length === 0) return null;
  const more = rows.length > SHOWN_REASONS ? `, of which these are the first ${SHOWN_REASONS}` : "";
  return (
    <Notice tone="warn" title={`Left out: ${rows.length}${more}`}>
      <UntrustedText
        text={rows
          .slice(0, SHOWN_REASONS)
          .map(({ message }) => message)
          .join("\n")}
      />
    </Notice>
  );
}

export function Preview({
  preview: { counts, bills, owed },
  confirm,
}: {
  preview: InvoicePreview;
  confirm: () => unknown;
}) {
  if (!counts) return null;
  const facts = [
    `Bills: ${counts.invoices}`,
    `Added: ${counts.added}`,
    `Changed: ${counts.changed}`,
    `Closed: ${counts.removed}`,
    ...owed.map((amount) => `Owed: ${displayMoney(amount)}`),
  ];
  return (
    <Card
      flush
      title="Preview"
      description={
        facts.join(" · ") + (counts.invoices > bills.length ? `. The first ${bills.length} are shown.` : "")
      }
      actions={
        <Form submit={confirm}>
          <SubmitButton>Replace the ledger</SubmitButton>
        </Form>
      }
    >
      <Table
        label="Bills in the file"
        rows={bills}
        rowKey={({ row }) => row}
        empty={<EmptyState title="The file lists no bills">Importing it empties the ledger.</EmptyState>}
        columns={[
          { header: "Row", secondary: true, cell: ({ row }) => row },
          { header: "Number", cell: ({ number }) => <UntrustedText text={number} /> },
          { header: "Payee", cell: ({ name }) => <UntrustedText text={name} /> },
          { header: "Due", cell: ({ dueOn }) => <span className="whitespace-nowrap">{dueOn}</span> },
          { header: "Paid from", secondary: true, cell: ({ account }) => account },
          {
            header: "Full amount",
            numeric: true,
            secondary: true,
            cell: ({ total, amount }) => <Money amount={total ?? amount} />,
          },
          { header: "Open", numeric: true, cell: ({ amount }) => <Money amount={amount} /> },
        ]}
      />
    </Card>
  );
}
