import { redirect } from "next/navigation";
import { ChangeButton } from "@/components/signing/change-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { pageOf, Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readDrift, readPanels, type ModelVersion } from "@/lib/features/oversight";
import { DRIFT_ERROR, DRIFT_SHIFT, PROBATION_SAMPLES } from "@/lib/kernel/oversight/probation";
import { formatPercent } from "../figures";
import { OversightHeader } from "../oversight-header";
import { VersionCard } from "./version-card";

export const metadata = { title: "Drift" };

const ORDER = ["drifted", "probation", "accepted"];
const keyOf = ({ status, agent, model }: ModelVersion) => `${ORDER.indexOf(status)} ${agent} ${model}`;

function EndProbation({ agent, agentName, model }: ModelVersion) {
  return (
    <ChangeButton
      size="sm"
      change={{ kind: "probation.end", agent, model }}
      label="End probation"
      title="End probation"
      confirm="Sign and propose"
    >
      <p>
        Once a second admin signs, {agentName} may declare <UntrustedText text={model} /> without the holds
        that probation adds.
      </p>
    </ChangeButton>
  );
}

export default async function DriftPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const realm = unwrapOrRedirect(await readPanels(gateway, caller));
  if (realm.panels.length + realm.onProbation === 0) redirect("/oversight");
  const query = await readQuery(searchParams);
  const { rows, next } = pageOf(unwrapOrRedirect(await readDrift(gateway, caller)), keyOf, query.cursor);
  return (
    <>
      <OversightHeader at="/oversight/drift" realm={realm} />
      <p className="max-w-3xl text-sm text-muted">
        A new model version is on probation until {PROBATION_SAMPLES.toLocaleString("en")} of its intents have
        been compared with as many of the version before. For each rate, that finds a shift of{" "}
        {DRIFT_SHIFT * 100} percentage points, and raises a false alarm, with an error of at most{" "}
        {formatPercent(DRIFT_ERROR)}. A smaller shift can be missed. The version is the agent’s own claim, and
        an intent that declares none is always on probation.
      </p>
      {rows
        .filter(({ status }) => status !== "accepted")
        .map((version) => (
          <VersionCard
            key={keyOf(version)}
            version={version}
            action={realm.isAdmin && <EndProbation {...version} />}
          />
        ))}
      <Card flush title="Past probation">
        <Table
          label="Versions past probation"
          rows={rows.filter(({ status }) => status === "accepted")}
          rowKey={keyOf}
          columns={[
            { header: "Agent", cell: ({ agentName }) => agentName },
            { header: "Version", cell: ({ model }) => <UntrustedText text={model} /> },
            {
              header: "Accepted by",
              secondary: true,
              cell: ({ drifted }) => (drifted?.length === 0 ? "Its test" : "Two admins"),
            },
            { header: "Sample", numeric: true, cell: ({ tally }) => tally.samples.toLocaleString("en") },
          ]}
          empty={
            <EmptyState title="None here">
              A version is listed once it has been accepted and has proposed something.
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
