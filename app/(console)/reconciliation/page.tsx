import { CircleCheck } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Pager } from "@/components/ui/pager";
import { queryHref, readQuery, type SearchParams } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listLines, readOverview, type LineView, type Overview } from "@/lib/features/bank";
import { EXCEPTIONS, OUTCOMES } from "@/lib/kernel/bank/outcome";
import { Frame } from "./frame";
import { Handle } from "./handle";
import { approvalText, exceptionOf, LineAmount, OutcomeBadge, partyOf } from "./line-parts";
import { OUTCOME_LOOK } from "./wording";

export const metadata = { title: "Reconciliation" };

function columnsOf({ nameOf, expectations, mayReconcile }: Overview, onlyOpen: boolean): Column<LineView>[] {
  const party = (line: LineView) => {
    const reference = line.text.reference ?? line.authority?.reference;
    return (
      <div className="flex items-center gap-3">
        {onlyOpen && mayReconcile && (
          <input
            type="checkbox"
            data-line={line.id}
            aria-label={`Tick ${partyOf(line)}, ${line.amount}`}
            className="size-4 shrink-0"
          />
        )}
        <div className="min-w-0">
          <TextLink quiet href={`/reconciliation/${line.id}`}>
            <UntrustedText text={partyOf(line)} />
          </TextLink>
          {reference && reference !== partyOf(line) && (
            <UntrustedText text={reference} className="line-clamp-1 text-xs text-muted" />
          )}
          <div className="md:hidden">
            <OutcomeBadge line={line} />
          </div>
        </div>
      </div>
    );
  };
  const behind = ({ authority, rule }: LineView) =>
    authority ? (
      <>
        <TextLink quiet href={`/intents/${authority.intent}`}>
          {authority.agent}
        </TextLink>
        <p className="text-xs text-muted">{approvalText(authority, nameOf)}</p>
      </>
    ) : (
      <span className="text-muted">
        {expectations.find(({ id }) => id === rule)?.label ?? rule ?? "None"}
      </span>
    );
  return [
    { header: "Other party", cell: party },
    {
      header: "Day",
      secondary: true,
      cell: ({ day }) => <span className="whitespace-nowrap tabular-nums">{day}</span>,
    },
    { header: "Finding", secondary: true, cell: (line) => <OutcomeBadge line={line} /> },
    { header: "Authority", secondary: true, cell: behind },
    { header: "Owner", secondary: true, cell: ({ owner }) => owner && nameOf(owner) },
    { header: "Amount", numeric: true, cell: (line) => <LineAmount line={line} /> },
  ];
}

export default async function ReconciliationPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const onlyOpen = query.view !== "all";
  const overview = unwrapOrRedirect(await readOverview(gateway, caller));
  const { items, next } = unwrapOrRedirect(
    await listLines(gateway, caller, { ...query, open: onlyOpen || undefined }),
  );
  const outcomes = (onlyOpen ? EXCEPTIONS : OUTCOMES).map((value) => ({
    value,
    label: OUTCOME_LOOK[value].label,
  }));
  const isFiltered = Object.keys(query).some((name) => name !== "view");

  return (
    <Frame overview={overview} at={onlyOpen ? "" : "?view=all"}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Filters>
          <SearchFilter label="Name, reference or amount" />
          <SelectFilter name="outcome" label="Finding" options={outcomes} />
          <SelectFilter name="account" label="Account" options={overview.accounts} />
          <SelectFilter name="owner" label="Owner" options={overview.owners} />
          {query.file && (
            <TextLink href={queryHref({ ...query, file: undefined, cursor: undefined })} className="text-sm">
              Show the lines of every file
            </TextLink>
          )}
        </Filters>
        {onlyOpen && overview.mayReconcile && items.length > 0 && (
          <div className="flex gap-2">
            <Handle ticked mayClose owners={overview.owners} exceptions={items.map(exceptionOf)} />
          </div>
        )}
      </div>
      <Card flush>
        <Table
          label={onlyOpen ? "Open exceptions" : "Lines"}
          rows={items}
          rowKey={({ id }) => id}
          columns={columnsOf(overview, onlyOpen)}
          empty={
            isFiltered ? (
              <EmptyState title="No line matches">Try fewer filters.</EmptyState>
            ) : (
              <EmptyState
                icon={CircleCheck}
                title={onlyOpen ? "No exception is open" : "No statement has been imported"}
              >
                Import the bank’s latest statement to hold its debits against the log.
              </EmptyState>
            )
          }
        />
        <Pager query={query} next={next} />
      </Card>
    </Frame>
  );
}
