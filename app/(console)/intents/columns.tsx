import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import type { Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { IntentSummary } from "@/lib/features/reports";
import type { Fate } from "@/lib/features/reports/browser";

interface Listed {
  id: string;
  time: number;
  status: Fate;
  play?: boolean;
  amount: string | null | undefined;
}

export const referenceColumn: Column<Pick<IntentSummary, "reference">> = {
  header: "Reference",
  secondary: true,
  cell: ({ reference }) =>
    reference && <UntrustedText text={reference} className="line-clamp-2 max-w-48 text-muted" />,
};

export const executionColumn: Column<IntentSummary> = {
  header: "Due",
  cell: ({ due, executeOn }) =>
    due ? <Time at={due} /> : executeOn && <Time at={Date.parse(executeOn)} format="day" />,
};

/** The columns that every list of intents has, around its own. */
export function intentColumns<Row extends Listed>(
  subject: (row: Row) => string,
  own: Column<Row>[],
): Column<Row>[] {
  return [
    {
      header: "Payee or operation",
      cell: (row) => (
        <TextLink quiet href={`/intents/${row.id}`}>
          <UntrustedText text={subject(row)} />
        </TextLink>
      ),
    },
    ...own,
    { header: "Proposed", secondary: true, cell: ({ time }) => <Time at={time} /> },
    { header: "Status", cell: ({ status, play }) => <StatusBadge status={status} play={play} /> },
    { header: "Amount", numeric: true, cell: ({ amount }) => amount && <Money amount={amount} /> },
  ];
}
