import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import type { Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Status } from "@/lib/kernel/intents/status";

interface Listed {
  id: string;
  time: number;
  status: Status;
  amount: string | null | undefined;
}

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
    { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
    { header: "Amount", numeric: true, cell: ({ amount }) => amount && <Money amount={amount} /> },
  ];
}
