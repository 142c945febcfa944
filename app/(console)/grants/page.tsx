import { GitFork } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listGrants } from "@/lib/features/grants";
import { GrantTree } from "./grant-tree";

export const metadata = { title: "Grants" };

const STATUSES = [
  { value: "expiring", label: "Expiring soon" },
  { value: "upcoming", label: "Not yet valid" },
  { value: "ended", label: "Ended" },
  { value: "all", label: "All" },
];

export default async function GrantsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const { rows, next, people, mayEdit } = unwrapOrRedirect(await listGrants(gateway, caller, query));
  const empty =
    query.q || query.status ? (
      <EmptyState title="No grant matches">Try another name or status.</EmptyState>
    ) : (
      <EmptyState icon={GitFork} title="No grant is in force">
        An agent can do nothing until two admins sign a grant for it.
      </EmptyState>
    );

  return (
    <>
      <PageHeader
        title="Grants"
        description="What each agent may do. Every tree starts with two people’s signatures, and can only narrow from there."
        actions={
          mayEdit && (
            <>
              <ButtonLink href="/grants/task">Grant a task</ButtonLink>
              <ButtonLink variant="primary" href="/grants/new">
                Issue a grant
              </ButtonLink>
            </>
          )
        }
      />
      <Filters>
        <SearchFilter label="Search grants" />
        <SelectFilter name="status" label="Status" all="Not ended" options={STATUSES} />
      </Filters>
      <Card flush>
        <GrantTree rows={rows} people={people} empty={empty} />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
