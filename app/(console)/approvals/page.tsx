import { holdName } from "@/components/intent/wording";
import { ButtonLink } from "@/components/ui/button";
import { Card, Stat } from "@/components/ui/card";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { TextLink } from "@/components/ui/text-link";
import { formatTime } from "@/components/ui/time-format";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { HASTY_SECONDS, voteStatistics } from "@/lib/features/reports";
import { approvalRate, FiguresTable, formatWait } from "./figures-table";
import { QuorumWarning } from "./quorum-warning";

export const metadata = { title: "How people decide" };

const PERIODS = [7, 90, 365].map((days) => ({ value: String(days), label: `Last ${days} days` }));

export default async function ApprovalsPage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  const { gateway, caller } = session;
  const { all, people, holds, cutAt } = unwrapOrRedirect(
    await voteStatistics(gateway, caller, await readQuery(searchParams)),
  );
  const nameOf = await personNames(gateway);
  return (
    <>
      <PageHeader
        title="How people decide"
        description="Votes on what was held. Times run from the proposal to the vote."
        actions={
          <>
            <Filters>
              <SelectFilter name="days" label="Period" all="Last 30 days" options={PERIODS} />
            </Filters>
            <ButtonLink href="/deputies">Deputies</ButtonLink>
            <ButtonLink href="/intents/flagged">Flagged intents</ButtonLink>
          </>
        }
      />
      <QuorumWarning {...session} />
      {all.votes > 0 && (
        <Card>
          <div className="grid grid-cols-2 gap-4 md:grid-cols-4">
            <Stat label="Votes" note={cutAt && `The latest only, from ${formatTime(cutAt)}`}>
              {all.votes.toLocaleString("en")}
            </Stat>
            <Stat label="Approved">{approvalRate(all)}</Stat>
            <Stat label="Median time to decide">{formatWait(all.medianMs)}</Stat>
            <Stat label="Hasty approvals" note={`Within ${HASTY_SECONDS} s of the person’s vote before`}>
              {all.hasty}
            </Stat>
          </div>
        </Card>
      )}
      <Card flush title="By person">
        <FiguresTable
          header="Person"
          rows={people}
          name={(id) => (
            <TextLink quiet href={`/intents?person=${id}`}>
              {nameOf(id)}
            </TextLink>
          )}
        />
      </Card>
      <Card flush title="By rule" description="A vote counts under every rule or fixed hold that applied.">
        <FiguresTable header="Rule" rows={holds} name={holdName} />
      </Card>
    </>
  );
}
