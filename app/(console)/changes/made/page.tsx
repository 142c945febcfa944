import { PenLine } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { Pager } from "@/components/ui/pager";
import { readQuery, type Query, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn, type SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listMadeChanges, listPendingChanges } from "@/lib/features/changes";
import { personNames } from "@/lib/features/people";
import { ChangesHeader } from "../changes-header";
import { matching } from "../matching";

export const metadata = { title: "Changes made" };

/** A search reads on until it has found this many, or has read this many pages. */
const ENOUGH = 10;
const MAX_PAGES = 8;

async function findMade({ gateway, caller }: SignedIn, { q, cursor }: Query) {
  const nameOf = await personNames(gateway);
  const rows = [];
  for (let pages = 1; ; pages++) {
    const { changes, next } = unwrapOrRedirect(await listMadeChanges(gateway, caller, { cursor }));
    const signed = changes.map((row) => ({ ...row, by: row.people.map(nameOf).join(" and ") }));
    rows.push(...(await matching(gateway, signed, q)));
    if (!q || next === undefined || rows.length >= ENOUGH || pages === MAX_PAGES) return { rows, next };
    cursor = String(next);
  }
}

export default async function MadeChangesPage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  const { gateway, caller } = session;
  const query = await readQuery(searchParams);
  const pending = unwrapOrRedirect(await listPendingChanges(gateway, caller));
  const { rows, next } = await findMade(session, query);

  return (
    <>
      <ChangesHeader {...session} current="/changes/made" pending={pending} />
      <Card flush>
        <Table
          label="Changes made"
          rows={rows}
          rowKey={({ entry }) => entry}
          columns={[
            {
              header: "Change",
              cell: ({ entry, title }) => (
                <TextLink quiet href={`/log/${entry}`}>
                  <UntrustedText text={title} />
                </TextLink>
              ),
            },
            { header: "Signed by", cell: ({ by }) => by },
            { header: "Took effect", secondary: true, cell: ({ time }) => <Time at={time} /> },
          ]}
          empty={
            <EmptyState icon={PenLine} title={query.q ? "No change matches" : "No changes here"}>
              {next === undefined
                ? "Each is listed once it has taken effect."
                : "The next page searches further back."}
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
