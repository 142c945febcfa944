import { ExposureCard } from "@/components/exposure/exposure-card";
import { FreezeButton } from "@/components/signing/freeze-button";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readOverview } from "@/lib/features/reports";
import { QuorumWarning } from "./approvals/quorum-warning";
import { StaleRates } from "./budgets/stale-rates";
import { FirstSteps } from "./first-steps";
import { Stopped } from "./home/stopped";
import { Waiting } from "./home/waiting";
import { Witnesses } from "./home/witnesses";

export const metadata = { title: "Home" };

export default async function HomePage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  const overview = unwrapOrRedirect(await readOverview(session.gateway, session.caller));
  const { halt, frozen, mayEdit } = overview;
  return (
    <>
      <PageHeader title="Home" actions={mayEdit && !frozen && <FreezeButton scope={{ of: "realm" }} />} />
      {halt && (
        <Notice tone="bad" title="Nothing is being authorized">
          {halt}.
        </Notice>
      )}
      <FirstSteps {...session} />
      <QuorumWarning {...session} />
      <StaleRates {...session} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem] xl:grid-rows-[auto_1fr]">
        <ExposureCard {...session} scope={{ of: "realm" }} query={await readQuery(searchParams)} />
        <div className="min-w-0 space-y-5 xl:row-span-2">
          <Waiting {...session} overview={overview} />
          <Witnesses {...overview} />
        </div>
        <Stopped intents={overview.stopped} />
      </div>
      <Live />
    </>
  );
}
