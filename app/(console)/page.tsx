import { daysIn, MoneyCard } from "@/components/money/money-card";
import { FreezeButton } from "@/components/signing/freeze-button";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readMoney, readOverview } from "@/lib/features/reports";
import { QuorumWarning } from "./approvals/quorum-warning";
import { StaleRates } from "./budgets/stale-rates";
import { FirstSteps } from "./first-steps";
import { ByAgent } from "./home/by-agent";
import { Stopped } from "./home/stopped";
import { Unusual } from "./home/unusual";
import { Waiting } from "./home/waiting";
import { Witnesses } from "./home/witnesses";
import { WorstCase } from "./home/worst-case";
import { TourInvitation } from "./tour/invitation";

export const metadata = { title: "Home" };

export default async function HomePage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  const overview = unwrapOrRedirect(await readOverview(session.gateway, session.caller));
  const query = await readQuery(searchParams);
  const money = unwrapOrRedirect(await readMoney(session.gateway, session.caller, {}, daysIn(query, 7)));
  const { halt, frozen, mayEdit } = overview;
  return (
    <>
      <PageHeader title="Home" actions={mayEdit && !frozen && <FreezeButton scope={{ of: "realm" }} />} />
      {halt && (
        <Notice tone="bad" title="Nothing is being authorized">
          {halt}.
        </Notice>
      )}
      <TourInvitation />
      <FirstSteps {...session} />
      <QuorumWarning {...session} />
      <StaleRates {...session} />
      <MoneyCard money={money} query={query} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="min-w-0 space-y-5">
          <ByAgent money={money} />
          <WorstCase {...session} />
          <Stopped intents={overview.stopped} />
        </div>
        <div className="min-w-0 space-y-5 max-xl:-order-1">
          <Waiting {...session} overview={overview} held={money.held} />
          <Unusual money={money} />
          <Witnesses {...overview} />
        </div>
      </div>
      <Live />
    </>
  );
}
