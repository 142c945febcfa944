import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { FigureList } from "@/components/exposure/figures";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { isEnded, type GrantRow, type NameMap } from "@/lib/features/grants";
import { GrantStatusBadge } from "./grant-status";
import { UsageMeter, usageText } from "./usage-meter";
import { narrowedIn, signersText } from "./wording";

function originOf({ parent, terms, issuers }: GrantRow, people: NameMap): string {
  if (!parent) return `signed by ${signersText(issuers, people)}`;
  if (parent.outgrown) return "held to its parent’s newer terms";
  const narrowed = narrowedIn(terms, parent.terms);
  return narrowed.length > 0 ? `narrows ${narrowed.join(", ")}` : "as wide as its parent";
}

function Node({ row, people, current }: { row: GrantRow; people: NameMap; current: boolean }) {
  const { id, level, terms, holder, status } = row;
  return (
    <div className="flex">
      {Array.from({ length: Math.max(0, level - 1) }, (_unused, step) => (
        <span key={step} className="w-2 shrink-0 md:w-5" />
      ))}
      {level > 0 && (
        <CornerDownRight
          role="img"
          aria-label={`Link ${level + 1}`}
          className="mt-0.5 mr-1.5 size-3.5 shrink-0 text-muted"
        />
      )}
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-2">
          {current ? (
            <UntrustedText text={terms.label} className="font-semibold" />
          ) : (
            <TextLink quiet href={`/grants/${id}`}>
              <UntrustedText text={terms.label} />
            </TextLink>
          )}
          {status !== "active" && <GrantStatusBadge status={status} />}
        </div>
        <p className="text-xs text-muted">
          {holder.id !== holder.enrolled && "Sub-agent "}
          <UntrustedText text={holder.name} /> · {originOf(row, people)}
        </p>
      </div>
    </div>
  );
}

function Fullest({ usage, status }: GrantRow) {
  const fullest = usage.toSorted((left, right) => right.percent - left.percent)[0];
  if (!fullest || isEnded(status)) return null;
  return (
    <div className="w-64 space-y-1">
      <UsageMeter usage={fullest} />
      <p className="text-xs text-muted">{usageText(fullest)}</p>
    </div>
  );
}

export function GrantTree({
  rows,
  people,
  current,
  empty,
}: {
  rows: GrantRow[];
  people: NameMap;
  current?: string;
  empty?: ReactNode;
}) {
  return (
    <Table
      label="Grants"
      rows={rows}
      rowKey={({ id }) => id}
      empty={empty}
      columns={[
        { header: "Grant", cell: (row) => <Node row={row} people={people} current={row.id === current} /> },
        { header: "Fullest limit", secondary: true, cell: (row) => <Fullest {...row} /> },
        { header: "Expires", secondary: true, cell: ({ expires }) => <Time at={expires} format="day" /> },
        {
          header: "Worst case a day",
          numeric: true,
          cell: ({ daily }) => <FigureList figures={daily} />,
        },
      ]}
    />
  );
}
