import { Amounts } from "@/components/money/figures";
import { Badge } from "@/components/ui/badge";
import { Card, Stat } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import type { Query } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { counted } from "@/components/ui/time-format";
import type { Incident } from "@/lib/features/incidents";
import { RECALLABLE } from "@/lib/features/reports/browser";
import { RECALL_STAGES } from "@/lib/kernel/intents/recall";
import { displayMoney } from "@/lib/kernel/money/display";
import { intentColumns, referenceColumn } from "../intents/columns";
import { RecallForm } from "./recall-form";

type Row = Incident["intents"][number];

const STAGES = {
  asked: { label: "Recall asked for", tone: "warn" },
  recovered: { label: "Recovered", tone: "good" },
  refused: { label: "Recall refused", tone: "bad" },
} as const;

const canRecall = ({ status, amount }: Row) => amount !== undefined && RECALLABLE.includes(status);

function Recall({ row, mayAct }: { row: Row; mayAct: boolean }) {
  const { id, title, amount, status, recall } = row;
  const part = recall?.recovered && recall.recovered !== amount && ` ${displayMoney(recall.recovered)}`;
  return (
    <span className="flex items-center gap-2">
      {mayAct && canRecall(row) && (
        <input
          type="checkbox"
          name="intent"
          value={id}
          data-unmarked={!recall && status !== "returned" ? "" : undefined}
          aria-label={`${displayMoney(amount!)} to ${title}`}
          className="size-4 shrink-0 print:hidden"
        />
      )}
      {recall && (
        <Badge tone={STAGES[recall.stage].tone}>
          {STAGES[recall.stage].label}
          {part}
        </Badge>
      )}
    </span>
  );
}

export function Proposed({ incident, query }: { incident: Incident; query: Query }) {
  const { intents, figures, recalls, mayAct, next } = incident;
  const columns: Column<Row>[] = intentColumns<Row>(
    ({ title }) => title,
    [referenceColumn, { header: "Recall", cell: (row) => <Recall row={row} mayAct={mayAct} /> }],
  );
  const table = (
    <Table
      label="What it proposed"
      columns={columns}
      rows={intents}
      rowKey={({ id }) => id}
      empty={<EmptyState title="It proposed nothing in this period">Try an earlier start.</EmptyState>}
    />
  );
  const isPart = intents.length < figures.count;
  return (
    <Card
      flush
      title="3. Call back what has left"
      description={`Ask the bank yourself, and keep track here. A payment counts as paid until a statement shows it returned.${isPart ? ` This page has ${intents.length} of ${counted(figures.count, "intent")}, and the export has all.` : ""}`}
    >
      <div className="grid grid-cols-3 gap-4 border-b p-4">
        {RECALL_STAGES.map((stage) => (
          <Stat
            key={stage}
            label={STAGES[stage].label}
            note={recalls[stage].count > 0 && counted(recalls[stage].count, "payment")}
          >
            <span className="block text-lg">
              <Amounts figure={recalls[stage]} />
            </span>
          </Stat>
        ))}
      </div>
      {mayAct && intents.some(canRecall) ? <RecallForm>{table}</RecallForm> : table}
      <Pager query={query} next={next} />
    </Card>
  );
}
