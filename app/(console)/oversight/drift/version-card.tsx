import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Meter } from "@/components/ui/meter";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { ModelVersion } from "@/lib/features/oversight";
import { DRIFT_RATES, type DriftRate, type Tally } from "@/lib/kernel/oversight/drift";
import { PROBATION_SAMPLES } from "@/lib/kernel/oversight/probation";
import { formatPercent } from "../figures";

const RATE_NAMES = { denied: "Denied", held: "Held by a limit or rule", rejected: "Rejected or returned" };

const share = (tally: Tally | undefined, rate: DriftRate) =>
  tally?.samples ? formatPercent(tally[rate] / tally.samples) : "None";

function NextStep({ status, baseline }: ModelVersion) {
  if (status === "drifted") return "It was tested once, and differs. Only two admins can end its probation.";
  if (!baseline)
    return "No earlier version has any intents to compare it with, so only two admins can end its probation.";
  if (baseline.tally.samples === PROBATION_SAMPLES)
    return "It is tested once, when its sample is full. The rates so far decide nothing.";
  return `It is tested once both samples are full. The earlier version has ${counted(baseline.tally.samples, "intent")} so far; if that is no longer in use, only two admins can end this probation.`;
}

export function VersionCard({ version, action }: { version: ModelVersion; action?: ReactNode }) {
  const { agentName, model, since, status, tally, baseline, drifted, held } = version;
  const progress = `${tally.samples.toLocaleString("en")} of ${counted(PROBATION_SAMPLES, "intent")}`;
  return (
    <Card
      flush
      title={
        <>
          {agentName}, <UntrustedText text={model} />
        </>
      }
      description={
        <>
          First counted on <Time at={since} format="day" />
          {baseline && (
            <>
              , and compared with <UntrustedText text={baseline.previous} />
            </>
          )}
        </>
      }
      actions={
        <>
          {status === "drifted" && <Badge tone="bad">Drifted</Badge>}
          {status === "probation" && <Badge tone="warn">On probation</Badge>}
          {action}
        </>
      }
    >
      <div className="space-y-2 border-b p-4 text-sm">
        <p className="font-medium">{progress}</p>
        <Meter
          label="Sample"
          tone="accent"
          value={tally.samples}
          max={PROBATION_SAMPLES}
          valueText={progress}
        />
        <p className="text-muted">
          <NextStep {...version} />
        </p>
        {held > 0 && (
          <p className="font-medium">
            {counted(held, "more intent is", "more intents are")} held for a person now:{" "}
            {formatPercent(held / (held + tally.samples))} of these and the sample together.{" "}
            <span className="font-normal text-muted">
              The rates below count an intent once it is decided, and leave out holds that probation alone
              caused.
            </span>
          </p>
        )}
      </div>
      <Table
        label={`Rates of ${agentName} under ${model}`}
        rows={DRIFT_RATES}
        rowKey={(rate) => rate}
        columns={[
          {
            header: "Decided intents",
            cell: (rate) => (
              <>
                {RATE_NAMES[rate]} {drifted?.includes(rate) && <Badge tone="bad">Drifted</Badge>}
              </>
            ),
          },
          { header: "Earlier version", numeric: true, cell: (rate) => share(baseline?.tally, rate) },
          { header: "This version", numeric: true, cell: (rate) => share(tally, rate) },
        ]}
      />
    </Card>
  );
}
