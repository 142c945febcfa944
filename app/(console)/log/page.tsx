import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, InputFilter, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { browseLog, ENTRY_TYPES, readAuthorityTrail, readTrust } from "@/lib/features/evidence";
import { listPeople } from "@/lib/features/people";
import { isRefusal } from "@/lib/kernel/refusal";
import { AuthorityCard, leavesOf } from "./authority-card";
import { BrowserChecks } from "./browser-checks";
import { describeEntry } from "./describe-entry";
import { LogHeader } from "./log-header";

export const metadata = { title: "Log" };

export default async function LogPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const served = unwrapOrRedirect(await readTrust(gateway, caller, currentHost().url));
  const people = unwrapOrRedirect(await listPeople(gateway, caller));
  const found = await browseLog(gateway, caller, query);
  const { entries, next } = isRefusal(found) ? { entries: [], next: undefined } : found;
  const nameOf = (person: string) => people.find(({ id }) => id === person)?.name ?? person;
  const rows = await Promise.all(entries.map((stored) => describeEntry(gateway, stored, nameOf)));
  const read = query.intent ? await readAuthorityTrail(gateway, caller, query.intent) : undefined;
  const trail = isRefusal(read) ? undefined : read;
  const leaves = [...entries.map(({ leaf }) => leaf), ...(trail ? leavesOf(trail) : [])];

  return (
    <>
      <LogHeader
        at="/log"
        actions={<ButtonLink href="/intents">Search by payee, amount or outcome</ButtonLink>}
      />
      <BrowserChecks realm={gateway.id} served={served} leaves={leaves} />
      <Filters>
        <SearchFilter name="intent" label="An intent’s id, or its start" />
        <SelectFilter name="type" label="Event" options={ENTRY_TYPES} />
        <SelectFilter
          name="person"
          label="Person"
          options={people.map(({ id, name }) => ({ value: id, label: name }))}
        />
        <InputFilter type="date" name="from" label="From" />
        <InputFilter type="date" name="to" label="To" />
      </Filters>
      {isRefusal(found) && <Notice tone="bad">{found.message}</Notice>}
      <Card
        flush
        title={query.intent && "Timeline"}
        actions={trail && <TextLink href={`/intents/${trail.intent}`}>Open the intent</TextLink>}
      >
        <Table
          label="Entries"
          rows={rows}
          rowKey={({ entry }) => entry.index}
          columns={[
            {
              header: "Entry",
              cell: ({ entry }) => <TextLink href={`/log/${entry.index}`}>{entry.index}</TextLink>,
            },
            {
              header: "Time",
              secondary: true,
              cell: ({ entry }) => <Time at={entry.time} format="seconds" />,
            },
            { header: "Event", cell: ({ entry }) => <code className="text-xs">{entry.type}</code> },
            { header: "What", cell: ({ summary }) => summary },
            {
              header: "By",
              secondary: true,
              cell: ({ by }) => <span className="whitespace-nowrap">{by}</span>,
            },
            { header: "Status after", secondary: true, cell: ({ status }) => status },
            {
              header: "Intent",
              secondary: true,
              cell: ({ entry: { intent } }) =>
                intent && (
                  <TextLink href={`/log?intent=${intent}`}>
                    <code className="text-xs">{intent.slice(0, 8)}</code>
                  </TextLink>
                ),
            },
          ]}
          empty={
            <EmptyState title="No entry matches">
              {next === undefined
                ? "Try other dates, or any event."
                : "None in this stretch of the log. The next page searches further back."}
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
      {trail && <AuthorityCard trail={trail} nameOf={nameOf} />}
    </>
  );
}
