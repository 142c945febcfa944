import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Table, type Column } from "@/components/ui/table";
import type { Figures } from "@/lib/features/reports";

/** From this many votes, never having said no is worth a second look. */
const MANY_VOTES = 50;

export function formatWait(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes === 0) return `${Math.floor(ms / 1000)} s`;
  return minutes < 60
    ? `${minutes} min`
    : `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

export const approvalRate = ({ approved, votes }: Pick<Figures, "approved" | "votes">) =>
  `${Math.floor((100 * approved) / votes)}%`;

export function FiguresTable({
  header,
  rows,
  name,
}: {
  header: string;
  rows: Figures[];
  name(key: string): ReactNode;
}) {
  const columns: Column<Figures>[] = [
    {
      header,
      cell: ({ key, votes, approved }) => (
        <>
          {name(key)}{" "}
          {votes >= MANY_VOTES && approved === votes && <Badge tone="warn">Always approved</Badge>}
        </>
      ),
    },
    { header: "Votes", numeric: true, cell: ({ votes }) => votes },
    { header: "Approved", numeric: true, cell: approvalRate },
    { header: "Rejected", numeric: true, secondary: true, cell: ({ rejected }) => rejected },
    { header: "Returned", numeric: true, secondary: true, cell: ({ returned }) => returned },
    { header: "Hasty", numeric: true, secondary: true, cell: ({ hasty }) => hasty },
    { header: "9 in 10 within", numeric: true, secondary: true, cell: ({ slowMs }) => formatWait(slowMs) },
    {
      header: "Median time",
      numeric: true,
      cell: ({ medianMs }) => <span className="whitespace-nowrap">{formatWait(medianMs)}</span>,
    },
  ];
  const empty = <EmptyState title="No votes in this period">Choose a longer one.</EmptyState>;
  return (
    <Table
      label={`Votes by ${header.toLowerCase()}`}
      columns={columns}
      rows={rows}
      rowKey={({ key }) => key}
      empty={empty}
    />
  );
}
