import { PenLine } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { pageOf, Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listPendingChanges, type PendingView } from "@/lib/features/changes";
import { personNames } from "@/lib/features/people";
import { authorName } from "./author-name";
import { ChangesHeader } from "./changes-header";
import { LAPSES } from "./lapses";
import { matching } from "./matching";

export const metadata = { title: "Changes" };

const DONE = new Map([
  ["made", "The change has been made."],
  ["withdrawn", "The change has been withdrawn."],
]);

function Standing({ lapse, mayCountersign }: PendingView) {
  if (lapse) return <Badge>{LAPSES[lapse].label}</Badge>;
  return mayCountersign ? <Badge tone="accent">Yours to sign</Badge> : <Badge tone="warn">Waiting</Badge>;
}

export default async function ChangesPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn();
  const { done = "", ...query } = await readQuery(searchParams);
  const all = unwrapOrRedirect(await listPendingChanges(gateway, caller));
  const mine = all.filter(({ mayCountersign }) => mayCountersign);
  const onlyMine = query.show === "mine";
  const nameOf = await personNames(gateway);
  const shown = (onlyMine ? mine : all).map((row) => ({
    ...row,
    entry: row.index,
    by: row.proposer ? nameOf(row.proposer) : `Drafted by ${authorName(row.author!)}, unsigned`,
  }));
  const { rows, next } = pageOf(
    await matching(gateway, shown, query.q),
    ({ index }) => String(index).padStart(16, "0"),
    query.cursor,
  );

  return (
    <>
      <ChangesHeader
        gateway={gateway}
        caller={caller}
        current={onlyMine ? "/changes?show=mine" : "/changes"}
        pending={all}
      />
      {DONE.has(done) && <Notice tone="good">{DONE.get(done)}</Notice>}
      <Card flush>
        <Table
          label="Pending changes"
          rows={rows}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Change",
              cell: ({ id, title }) => (
                <TextLink quiet href={`/changes/${id}`}>
                  <UntrustedText text={title} />
                </TextLink>
              ),
            },
            { header: "Proposed by", cell: ({ by }) => by },
            {
              header: "Expires",
              secondary: true,
              cell: ({ expires }) => <Time at={expires} format="relative" />,
            },
            { header: "Status", cell: (pending) => <Standing {...pending} /> },
          ]}
          empty={
            query.q ? (
              <EmptyState title="No pending change matches" />
            ) : (
              <EmptyState icon={PenLine} title="Nothing is waiting for a second signature">
                When an admin signs a grant, a rule or any other change, it waits here for another.
              </EmptyState>
            )
          }
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
