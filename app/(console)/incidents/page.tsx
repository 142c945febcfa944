import { Siren } from "lucide-react";
import { redirect } from "next/navigation";
import { Figures } from "@/components/money/figures";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PeriodFilter } from "@/components/ui/period-filter";
import { queryHref, readQuery, type Query, type SearchParams } from "@/components/ui/query";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { signedIn, type SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readIncident } from "@/lib/features/incidents";
import { personNames } from "@/lib/features/people";
import { DAY_MS } from "@/lib/kernel/calendar/day";
import { isRefusal } from "@/lib/kernel/refusal";
import { wallClockMs } from "@/lib/kernel/versions/host-time-zones";
import { ExportLink } from "../intents/export-link";
import { PrintButton } from "./print-button";
import { Proposed } from "./proposed";
import { Freeze, Resume, StopWaiting } from "./steps";

export const metadata = { title: "Incident" };

async function Report({ gateway, caller, query }: SignedIn & { query: Query }) {
  const found = await readIncident(gateway, caller, query);
  if (isRefusal(found) && found.refused === "invalid") return <Notice tone="bad">{found.message}</Notice>;
  const incident = unwrapOrRedirect(found);
  const { agent, since, until, figures, asOf, filter } = incident;
  const nameOf = await personNames(gateway);
  return (
    <>
      <Card
        title={
          <>
            {agent.name} proposed {counted(figures.count, "intent")} since <Time at={since!} />
            {until !== undefined && (
              <>
                {" "}
                and before <Time at={until} />
              </>
            )}
          </>
        }
        description={
          <>
            {nameOf(agent.owner)} answers for it at {gateway.peek().identity!.name}. As of{" "}
            <Time at={asOf.time} format="seconds" />, with {counted(asOf.entries, "entry", "entries")} in the
            log.
          </>
        }
        actions={
          <>
            <ButtonLink href={`/intents${queryHref({ ...filter, by: "payee" })}`}>By payee</ButtonLink>
            <ExportLink query={filter} />
            <PrintButton />
          </>
        }
      >
        <Figures figures={figures} filter={filter} />
      </Card>
      <Freeze incident={incident} nameOf={nameOf} />
      <StopWaiting incident={incident} />
      <Proposed incident={incident} query={query} />
      <Resume incident={incident} />
      <Live topic="intents" />
    </>
  );
}

export default async function IncidentPage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  if (query.agent && !query.from) {
    // The start goes into the address, or payments would slide out of the report while somebody works on it.
    const zone = session.gateway.peek().calendar.timeZone;
    const [from, time] = new Date(wallClockMs(zone, session.gateway.now() - DAY_MS)).toISOString().split("T");
    redirect(`/incidents${queryHref({ agent: query.agent, from, fromTime: time!.slice(0, 5), zone })}`);
  }
  const agents = [...session.gateway.peek().agents.values()].filter(({ id, root }) => id === root);
  return (
    <>
      <PageHeader
        title="Incident"
        description="What one agent did since a moment, and what can still be done about it."
      />
      <Filters>
        <SelectFilter
          name="agent"
          label="Agent"
          all="Choose an agent"
          options={agents.map(({ id, name }) => ({ value: id, label: name }))}
        />
        <PeriodFilter />
      </Filters>
      {query.agent ? (
        <Report {...session} query={query} />
      ) : (
        <Card>
          <EmptyState icon={Siren} title="Which agent?">
            Choose it, and when the trouble may have begun. Without a start, this shows the last 24 hours. If
            you do not know which agent it is, freeze everything from Home.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
