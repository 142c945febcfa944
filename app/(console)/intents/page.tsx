import { ListChecks } from "lucide-react";
import { Figures } from "@/components/money/figures";
import { GroupsTable } from "@/components/money/groups-table";
import { heldParts } from "@/components/money/wording";
import { StopButton } from "@/components/stops/stop-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { readQuery, type Query, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { signedIn, type SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { checkRole, readAs } from "@/lib/features/realm";
import {
  heldNow,
  searchIntents,
  type Grouping,
  type IntentList,
  type IntentSummary,
} from "@/lib/features/reports";
import { isRefusal } from "@/lib/kernel/refusal";
import { ROLES } from "@/lib/kernel/state";
import { executionColumn, intentColumns, referenceColumn } from "./columns";
import { ExportLink } from "./export-link";
import { IntentFilters } from "./intent-filters";
import { IntentsHeader } from "./intents-header";

export const metadata = { title: "Intents" };

/** The queue counts a batch or a plan as one, and this list has a row for each intent. */
async function QueueCount({ gateway, caller, query: { agent, payee } }: SignedIn & { query: Query }) {
  const held = unwrapOrRedirect(
    await readAs(gateway, caller, ROLES, (state, person, time) =>
      heldNow(state, person, time, { agent, payee }),
    ),
  );
  return (
    held.count > held.intents && (
      <Notice title={`${held.count.toLocaleString("en")} in the queue: ${heldParts(held)}`}>
        Below, each line of a batch has its own row. Plans are under Plans.
      </Notice>
    )
  );
}

function Results({ list, query }: { list: IntentList; query: Query }) {
  const { figures, intents, groups, next, totalsSince, sortedSince } = list;
  const columns = intentColumns<IntentSummary>(
    ({ title }) => title,
    [
      referenceColumn,
      { header: "Agent", secondary: true, cell: ({ agent }) => agent },
      ...(intents.some(({ due, executeOn }) => due ?? executeOn) ? [executionColumn] : []),
      { header: "Risk", secondary: true, numeric: true, cell: ({ risk }) => risk },
    ],
  );
  const empty = (
    <EmptyState icon={ListChecks} title="No intents">
      {Object.keys(query).length > 0
        ? "Clear a filter to see more."
        : "They appear here once an agent proposes something."}
    </EmptyState>
  );
  const cutAt = totalsSince ?? sortedSince;
  return (
    <>
      {cutAt !== undefined && (
        <Notice tone="warn" title="This view is too large to work out whole">
          {totalsSince === undefined
            ? "The order covers"
            : sortedSince === undefined
              ? "The totals cover"
              : "The totals and the order cover"}{" "}
          only the intents since <Time at={cutAt} format="seconds" />. Narrow it, or export it to get all of
          it.
        </Notice>
      )}
      {figures.count > 0 && (
        <Card title={`${totalsSince === undefined ? "" : "The newest "}${counted(figures.count, "intent")}`}>
          <Figures figures={figures} filter={query} />
        </Card>
      )}
      <Card flush>
        {groups ? (
          <GroupsTable by={query.by as Grouping} groups={groups} filter={query} empty={empty} />
        ) : (
          <Table label="Intents" columns={columns} rows={intents} rowKey={({ id }) => id} empty={empty} />
        )}
        <Pager query={query} next={next} />
      </Card>
    </>
  );
}

export default async function IntentsPage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "approver", "auditor");
  const { gateway, caller } = session;
  const query = await readQuery(searchParams);
  const found = await searchIntents(gateway, caller, query);
  const fault = isRefusal(found) && found.refused === "invalid" ? found.message : undefined;
  const mayStop = !(await checkRole(gateway, caller, ["admin", "approver"]));
  return (
    <>
      <Live topic="intents" />
      <IntentsHeader
        current={query.status === "scheduled" ? "/intents?status=scheduled" : "/intents"}
        actions={
          !fault && (
            <>
              <ExportLink query={query} />
              {mayStop && <StopButton what="everything in this view" target={{ filter: query }} />}
            </>
          )
        }
      />
      <IntentFilters gateway={gateway} query={query} />
      {query.status === "held" && <QueueCount {...session} query={query} />}
      {fault ? <Notice tone="bad">{fault}</Notice> : <Results list={unwrapOrRedirect(found)} query={query} />}
    </>
  );
}
