import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listFiles, readOverview } from "@/lib/features/bank";
import { Frame } from "../frame";
import { countsText } from "../wording";

export const metadata = { title: "Bank files" };

export default async function FilesPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const overview = unwrapOrRedirect(await readOverview(gateway, caller));
  const { items, next } = unwrapOrRedirect(await listFiles(gateway, caller, query.cursor));
  return (
    <Frame overview={overview} at="/files">
      <Card flush>
        <Table
          label="Files"
          rows={items}
          rowKey={({ digest }) => digest}
          columns={[
            {
              header: "File",
              cell: ({ digest, name, warnings }) => (
                <div className="min-w-32">
                  <TextLink quiet href={`/reconciliation?view=all&file=${digest}`}>
                    <UntrustedText text={name} />
                  </TextLink>
                  <UntrustedText text={warnings.join("\n")} className="block text-xs text-warn" />
                </div>
              ),
            },
            { header: "Format", secondary: true, cell: ({ format }) => format },
            {
              header: "Found",
              cell: ({ counts, accepted }) =>
                countsText(counts) || (accepted ? `Accepted: ${accepted}` : "Nothing new"),
            },
            {
              header: "From",
              secondary: true,
              cell: ({ uploadedBy }) => (uploadedBy ? overview.nameOf(uploadedBy) : "The bank"),
            },
            { header: "Imported", secondary: true, cell: ({ time }) => <Time at={time} /> },
          ]}
          empty={
            <EmptyState title="No file has been imported">
              Drop one in above, or have the bank deliver to a connector’s inbox.
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
    </Frame>
  );
}
