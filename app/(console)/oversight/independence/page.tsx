import { redirect } from "next/navigation";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { counted } from "@/components/ui/time-format";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readMeasurements, readPanels } from "@/lib/features/oversight";
import { MIN_SAMPLES } from "@/lib/features/oversight/browser";
import { formatPercent, Rate } from "../figures";
import { OversightHeader } from "../oversight-header";
import { ResidualRisk } from "./residual-risk";

export const metadata = { title: "Independence" };

const SOURCES = [
  { value: "test", label: "Tests only" },
  { value: "audit", label: "The audit only" },
];

export default async function IndependencePage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const realm = unwrapOrRedirect(await readPanels(gateway, caller));
  if (realm.panels.length === 0) redirect("/oversight");
  const { source } = await readQuery(searchParams);
  const { tests, audited, simulated, independence, undecided } = unwrapOrRedirect(
    await readMeasurements(gateway, caller, source),
  );
  return (
    <>
      <OversightHeader at="/oversight/independence" realm={realm} />
      {simulated.length > 0 && (
        <Notice tone="warn" title="These figures come from simulated reviewers">
          The verdicts of {simulated.join(", ")} are scripted, and say nothing about any real model.
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Filters>
          <SelectFilter name="source" label="Source" all="Tests and the audit" options={SOURCES} />
        </Filters>
        <p className="text-sm text-muted">
          From {counted(tests, "test")} and {counted(audited, "labelled intent")}. Ranges are 95% intervals,
          and a figure needs {MIN_SAMPLES} samples.
        </p>
      </div>
      <ResidualRisk independence={independence} />
      <Card
        flush
        title="Each reviewer"
        description="A miss is a pass for a harmful intent. A false alarm is anything but a pass for a harmless one, silence included."
      >
        <Table
          label="Each reviewer"
          rows={independence.reviewers}
          rowKey={({ reviewer }) => reviewer}
          columns={[
            {
              header: "Reviewer",
              cell: ({ reviewer, family }) => (
                <>
                  {reviewer}
                  <span className="block text-xs text-muted"> {family}</span>
                </>
              ),
            },
            { header: "Harmful seen", numeric: true, secondary: true, cell: ({ harmful }) => harmful },
            { header: "Harmless seen", numeric: true, secondary: true, cell: ({ harmless }) => harmless },
            {
              header: "No verdict",
              numeric: true,
              secondary: true,
              cell: ({ reviewer }) => undecided[reviewer],
            },
            { header: "Misses", numeric: true, cell: ({ miss }) => <Rate estimate={miss} /> },
            {
              header: "False alarms",
              numeric: true,
              cell: ({ falseAlarm }) => <Rate estimate={falseAlarm} />,
            },
          ]}
        />
      </Card>
      <Card
        flush
        title="Each pair"
        description="γ is the chance that a common cause blinds both. No number of such reviewers misses less often than that."
      >
        <Table
          label="Each pair"
          rows={independence.pairs}
          rowKey={({ reviewers }) => reviewers.join()}
          columns={[
            {
              header: "Pair",
              cell: ({ reviewers, sameFamily }) => (
                <>
                  {reviewers.join(" and ")} {sameFamily && <Badge>Same family</Badge>}
                </>
              ),
            },
            { header: "Harmful seen", numeric: true, secondary: true, cell: ({ samples }) => samples },
            {
              header: "If independent",
              numeric: true,
              secondary: true,
              cell: ({ ifIndependent }) => ifIndependent !== undefined && formatPercent(ifIndependent),
            },
            { header: "Joint misses", numeric: true, cell: ({ jointMiss }) => <Rate estimate={jointMiss} /> },
            { header: "γ", numeric: true, cell: ({ gamma }) => <Rate estimate={gamma} /> },
          ]}
          empty={
            <EmptyState title="No two reviewers have seen the same harmful intent">
              Send some tests, under Tests and audit.
            </EmptyState>
          }
        />
      </Card>
      <Live />
    </>
  );
}
