import { CircleCheck } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listUnknown, readOverview } from "@/lib/features/bank";
import { ClaimsCard } from "../claims-card";
import { Frame } from "../frame";
import { UnknownTable } from "./unknown-table";

export const metadata = { title: "Unknown outcomes" };

export default async function UnknownPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const overview = unwrapOrRedirect(await readOverview(gateway, caller));
  const { items, next } = unwrapOrRedirect(await listUnknown(gateway, caller, query.cursor));
  return (
    <Frame overview={overview} at="/unknown">
      <Card
        flush
        title="Unknown outcomes"
        description="The connector never said whether it performed these. A file from the bank’s inbox that shows one resolves it, and so can two admins."
      >
        {items.length > 0 ? (
          <UnknownTable rows={items} mayResolve={overview.isAdmin} />
        ) : (
          <EmptyState icon={CircleCheck} title="Every outcome is known">
            There is nothing to resolve.
          </EmptyState>
        )}
        <Pager query={query} next={next} />
      </Card>
      <ClaimsCard intents={items.map(({ intent }) => intent)} />
    </Frame>
  );
}
