import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Money } from "@/components/ui/money";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { OperationCall, Proof } from "@/lib/kernel/plans/language/admit";
import type { Origin } from "@/lib/kernel/policy/contract";

const ORIGINS: Record<Origin, string> = {
  operator: "the realm's records",
  bank: "private bank data",
  author: "the agent's word",
  external: "outside text",
};

export const describeOrigins = (origins: Origin[]) => origins.map((origin) => ORIGINS[origin]).join(", ");

export function Bounds({ proof: { bounds, calls } }: { proof: Proof }) {
  const amount = (text: string | undefined) =>
    text ? <Money amount={text} /> : <span className="text-muted">Not priced</span>;
  return (
    <Table
      label="Bounds"
      rows={Object.entries(bounds)}
      rowKey={([operation]) => operation}
      columns={[
        { header: "Operation", cell: ([operation]) => <code>{operation}</code> },
        { header: "Calls", numeric: true, cell: ([operation]) => calls[operation] },
        { header: "Each", numeric: true, cell: ([, { each }]) => amount(each) },
        { header: "Total", numeric: true, secondary: true, cell: ([, { total }]) => amount(total) },
      ]}
    />
  );
}

function Kind({ operationCall }: { operationCall: OperationCall }) {
  if (operationCall.class === "emit") return <Badge tone="warn">Cannot be undone</Badge>;
  if (operationCall.class === "effect") return <Badge tone="accent">Undone on failure</Badge>;
  return <Badge>{operationCall.declassifies ? "Vouches for a match" : "Reads"}</Badge>;
}

interface Props {
  crossings: OperationCall[];
  /** For where the source is in view. */
  numbered?: boolean;
  showInput?: (name: string) => ReactNode;
  /** While a vote is open: the crossings that an approval would cover. */
  covered?: string[] | undefined;
}

function Argument({
  argument: { known, origins, money },
  showInput,
}: { argument: OperationCall["args"][number] } & Pick<Props, "showInput">) {
  if (known && "literal" in known) {
    const text = String(known.literal);
    return money && known.literal !== null ? <Money amount={text} /> : <UntrustedText text={text} />;
  }
  if (known) return showInput?.(known.input) ?? <code>input.{known.input}</code>;
  return (
    <span className="text-muted">{origins.length > 0 ? `From ${describeOrigins(origins)}` : "Empty"}</span>
  );
}

/** Every place where a plan calls an operation, with what is known of each argument before it runs. */
export function Crossings({ crossings, numbered, showInput, covered }: Props) {
  if (crossings.length === 0) return <p className="p-4 text-sm text-muted">It calls no operation.</p>;
  return (
    <ol className="divide-y text-sm">
      {crossings.map((operationCall) => {
        const acts = operationCall.class !== "read";
        return (
          <li key={operationCall.site} className="space-y-2 px-4 py-3">
            <div className="flex flex-wrap items-center gap-2">
              <code className="font-medium">{operationCall.operation}</code>
              <Kind operationCall={operationCall} />
              {operationCall.attempted && <Badge tone="warn">Carries on if turned down</Badge>}
              {acts && operationCall.origins.includes("external") && (
                <Badge tone="bad">Swayed by outside text</Badge>
              )}
              {operationCall.discloses && <Badge tone="bad">Sends private data</Badge>}
              {acts &&
                covered &&
                (covered.includes(operationCall.site) ? (
                  <Badge tone="good">Covered by your approval</Badge>
                ) : (
                  <Badge>Not covered: counts as unattended</Badge>
                ))}
              <span className="ml-auto text-xs text-muted">
                {operationCall.library
                  ? `In ${operationCall.library}`
                  : numbered && `Line ${operationCall.line}`}
              </span>
            </div>
            <dl className="grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-1 empty:hidden">
              {operationCall.args.map((argument) => (
                <div key={argument.name} className="contents">
                  <dt className="break-words text-muted">{argument.name}</dt>
                  <dd>
                    <Argument argument={argument} showInput={showInput} />
                  </dd>
                </div>
              ))}
            </dl>
          </li>
        );
      })}
    </ol>
  );
}
