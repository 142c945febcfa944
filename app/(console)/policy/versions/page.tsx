import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { listPolicyVersions, readPolicy } from "@/lib/features/policy";
import { PolicyHeader } from "../policy-header";

export const metadata = { title: "Policy versions" };

const PAGE = 50;

export default async function VersionsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { version, isAdmin, pending } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const query = await readQuery(searchParams);
  const latest = Number(query.cursor) || Infinity;
  const versions = unwrapOrRedirect(await listPolicyVersions(gateway, caller)).filter(
    ({ number }) => number <= latest,
  );
  const nameOf = await personNames(gateway);
  return (
    <>
      <PolicyHeader at="/policy/versions" {...{ isAdmin, pending }} />
      <Card flush>
        <Table
          label="Versions"
          rows={versions.slice(0, PAGE)}
          rowKey={({ entry }) => entry}
          columns={[
            {
              header: "Version",
              cell: ({ entry, number }) => (
                <span className="flex items-center gap-2 whitespace-nowrap">
                  <TextLink quiet href={`/policy/versions/${entry}`}>
                    Version {number}
                  </TextLink>
                  {entry === version && <Badge tone="good">In force</Badge>}
                </span>
              ),
            },
            { header: "Published", cell: ({ time }) => <Time at={time} /> },
            {
              header: "Signed by",
              secondary: true,
              cell: ({ signers }) => signers.map(nameOf).join(" and "),
            },
          ]}
        />
        <Pager query={query} next={versions[PAGE]?.number} />
      </Card>
    </>
  );
}
