import { Flag } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listFlags } from "@/lib/features/queue";
import { intentColumns } from "../columns";
import { IntentsHeader } from "../intents-header";

export const metadata = { title: "Flagged intents" };

const REVIEWED = [
  { value: "concern", label: "Concern raised" },
  { value: "in_order", label: "In order" },
];

export default async function FlaggedPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const { rows, next } = unwrapOrRedirect(await listFlags(gateway, caller, query));
  const columns = intentColumns<(typeof rows)[number]>(
    ({ payee, operation }) => payee ?? operation,
    [{ header: "Rule", secondary: true, cell: ({ rules }) => rules.join(", ") }],
  );
  return (
    <>
      <Live />
      <IntentsHeader current="/intents/flagged" />
      <Filters>
        <SelectFilter name="verdict" label="Review" all="Not yet reviewed" options={REVIEWED} />
      </Filters>
      <Card flush>
        <Table
          label="Flagged intents"
          columns={columns}
          rows={rows}
          rowKey={({ id }) => id}
          empty={
            <EmptyState icon={Flag} title="Nothing here">
              A rule marked @flag lets an action go ahead, and lists it here for review.
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
    </>
  );
}
