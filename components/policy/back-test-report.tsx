import { Stat } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import type { BackTest, Difference, Differences } from "@/lib/features/policy/browser";
import { HoldShifts, worthOf } from "./hold-shifts";
import { OutcomeBadge } from "./outcome-badge";

function Answer({ outcome, burdens }: Difference["after"]) {
  return (
    <>
      <OutcomeBadge outcome={outcome} />
      <p className="text-xs text-muted">{burdens.join("; ")}</p>
    </>
  );
}

const COLUMNS: Column<Difference>[] = [
  {
    header: "Intent",
    cell: ({ intent, time, agent, operation, payee }) => (
      <>
        <TextLink quiet href={`/intents/${intent}`} target="_blank">
          {payee ?? operation}
        </TextLink>
        <p className="text-xs text-muted">
          {agent}, <Time at={time} format="day" />
        </p>
      </>
    ),
  },
  { header: "As things are", cell: ({ before }) => <Answer {...before} />, secondary: true },
  { header: "With the change", cell: ({ after }) => <Answer {...after} /> },
  { header: "Amount", numeric: true, cell: ({ amount }) => amount && <Money amount={amount} /> },
];

function Section({ title, count, rows }: Differences & { title: string }) {
  if (count === 0) return null;
  return (
    <div className="overflow-clip rounded-md border">
      <h3 className="border-b bg-canvas px-4 py-2 text-sm font-medium">
        {title}{" "}
        {count > rows.length && <span className="font-normal text-muted">(the latest {rows.length})</span>}
      </h3>
      <Table label={title} columns={COLUMNS} rows={rows} rowKey={({ intent }) => intent} />
    </div>
  );
}

/** What would be let through comes first, since that is where a mistake costs money. */
export function BackTestReport({ report: { tested, from, looser, stricter, shifts } }: { report: BackTest }) {
  if (from === undefined)
    return (
      <p className="text-sm text-muted">
        No intent has reached the rules yet, so there is nothing to compare.
      </p>
    );
  return (
    <div className="space-y-4">
      <div className="grid grid-cols-3 gap-4">
        <Stat label="Treated more leniently" note={worthOf(looser)}>
          <span className={looser.count > 0 ? "text-bad" : undefined}>
            {looser.count.toLocaleString("en")}
          </span>
        </Stat>
        <Stat label="Treated more strictly" note={worthOf(stricter)}>
          {stricter.count.toLocaleString("en")}
        </Stat>
        <Stat
          label="Intents tested"
          note={
            <>
              since <Time at={from} format="day" />
            </>
          }
        >
          {tested.toLocaleString("en")}
        </Stat>
      </div>
      <HoldShifts shifts={shifts} />
      <Section title="Newly allowed, or with fewer checks" {...looser} />
      <Section title="Newly denied, or with more checks" {...stricter} />
    </div>
  );
}
