import { ListChecks } from "lucide-react";
import { StopButton } from "@/components/stops/stop-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, InputFilter, LinkedFilter, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { STATUS_LOOK } from "@/components/ui/status-badge";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { payeeName } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { checkRole } from "@/lib/features/realm";
import { searchIntents, type IntentSummary } from "@/lib/features/reports";
import { isRefusal } from "@/lib/kernel/refusal";
import { intentColumns } from "./columns";
import { IntentsHeader } from "./intents-header";

export const metadata = { title: "Intents" };

const STATUSES = Object.entries(STATUS_LOOK).map(([value, { label }]) => ({ value, label }));

export default async function IntentsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const found = await searchIntents(gateway, caller, query);
  const fault = isRefusal(found) && found.refused === "invalid" ? found.message : undefined;
  const { intents, next } = fault ? { intents: [], next: undefined } : unwrapOrRedirect(found);
  const nameOf = await personNames(gateway);
  const { agents, grants, people, operations } = gateway.peek();
  const enrolled = [...agents.values()].filter(({ id, root }) => id === root);
  const approvers = [...people.values()].filter(
    ({ id, roles }) => roles.includes("approver") || id === query.person,
  );

  const mayStop = !(await checkRole(gateway, caller, ["admin", "approver"]));
  const scheduled = query.status === "scheduled";

  const columns = intentColumns<IntentSummary>(
    ({ payee, action }) => payee?.name ?? operations.get(action.operation)!.at(-1)!.definition.title,
    [
      {
        header: "Reference",
        secondary: true,
        cell: ({ reference }) =>
          reference && <UntrustedText text={reference} className="line-clamp-2 max-w-48 text-muted" />,
      },
      { header: "Agent", secondary: true, cell: ({ agent }) => agents.get(agents.get(agent)!.root)!.name },
      scheduled
        ? { header: "Due", cell: ({ due }) => due && <Time at={due} /> }
        : { header: "Risk", secondary: true, numeric: true, cell: ({ risk }) => risk },
    ],
  );
  return (
    <>
      <Live topic="intents" />
      <IntentsHeader
        current={scheduled ? "/intents?status=scheduled" : "/intents"}
        actions={
          mayStop && !fault && <StopButton what="everything in this view" target={{ filter: query }} />
        }
      />
      <Filters>
        <SearchFilter label="Payee, reference or id" />
        <SelectFilter name="status" label="Status" options={STATUSES} />
        <SelectFilter
          name="agent"
          label="Agent"
          options={enrolled.map(({ id, name }) => ({ value: id, label: name }))}
        />
        <SelectFilter
          name="person"
          label="Voter"
          options={approvers.map(({ id }) => ({ value: id, label: nameOf(id) }))}
        />
        <div className="basis-full max-sm:hidden" />
        <InputFilter name="min" label="At least" inputMode="decimal" placeholder="1,000.00" />
        <InputFilter name="max" label="At most" inputMode="decimal" />
        <InputFilter name="from" label="From" type="date" />
        <InputFilter name="to" label="To" type="date" />
        {query.payee && (
          <LinkedFilter name="payee">
            Payee: <UntrustedText text={await payeeName(gateway, query.payee)} />
          </LinkedFilter>
        )}
        {query.grant && (
          <LinkedFilter name="grant">
            Grant: <UntrustedText text={grants.get(query.grant)?.terms.label ?? query.grant} />
          </LinkedFilter>
        )}
      </Filters>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <Card flush>
        <Table
          label="Intents"
          columns={columns}
          rows={intents}
          rowKey={({ id }) => id}
          empty={
            <EmptyState icon={ListChecks} title="No intents">
              {Object.keys(query).length > 0
                ? "Clear a filter to see more."
                : "They appear here once an agent proposes something."}
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
    </>
  );
}
