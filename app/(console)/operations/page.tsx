import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { pageOf, Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listOperations } from "@/lib/features/connectors";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import { CLASSES, exposureText } from "./wording";

export const metadata = { title: "Operations" };

/** What can lose most comes first. */
const RANK = { emit: 0, effect: 1, read: 2 };

export default async function OperationsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const { operations, mayEdit } = unwrapOrRedirect(await listOperations(gateway, caller));
  const matching = operations
    .map(({ definition, ...rest }) => ({ ...definition, ...rest }))
    .filter(
      (row) =>
        foldText(`${row.name} ${row.title}`).includes(foldText(query.q ?? "")) &&
        (query.class ?? row.class) === row.class,
    );
  const { rows, next } = pageOf(matching, (row) => `${RANK[row.class]}${row.name}`, query.cursor);

  return (
    <>
      <PageHeader
        title="Operations"
        description="Everything that an agent can be granted. Forms, rules, approvals and tools all follow from these definitions."
        actions={
          mayEdit && (
            <ButtonLink variant="primary" href="/operations/new">
              Define an operation
            </ButtonLink>
          )
        }
      />
      <Filters>
        <SearchFilter label="Search operations" />
        <SelectFilter
          name="class"
          label="Class"
          options={Object.entries(CLASSES).map(([value, label]) => ({ value, label }))}
        />
      </Filters>
      <Card flush>
        <Table
          label="Operations"
          rows={rows}
          rowKey={({ name }) => name}
          empty={<EmptyState title="No operation matches">Try another name or class.</EmptyState>}
          columns={[
            {
              header: "Operation",
              cell: ({ name, title, frozen }) => (
                <>
                  <TextLink quiet href={`/operations/${name}`}>
                    {title}
                  </TextLink>{" "}
                  {frozen && <Badge tone="bad">Frozen</Badge>}
                </>
              ),
            },
            { header: "Name", secondary: true, cell: ({ name }) => <code className="text-xs">{name}</code> },
            { header: "Class", cell: (row) => CLASSES[row.class] },
            {
              header: "Can lose",
              secondary: true,
              cell: (row) =>
                row.exposure ? (
                  <code className="text-xs">{exposureText(row)}</code>
                ) : (
                  <span className="text-muted">Not priced</span>
                ),
            },
            { header: "Connector", secondary: true, cell: ({ connector }) => connector },
            { header: "Version", secondary: true, numeric: true, cell: ({ version }) => version },
          ]}
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
