import { Card, Stat } from "@/components/ui/card";
import { LineChart, type LineSeries } from "@/components/ui/chart/line-chart";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/components/ui/time-format";
import type { Independence } from "@/lib/features/oversight/browser";
import { formatInterval, formatPercent } from "../figures";

const KINDS = [
  { kind: "diverse", label: "Different families", tone: "accent" },
  { kind: "sameFamily", label: "One family", tone: "warn" },
] as const;

export function ResidualRisk({ independence }: { independence: Independence }) {
  const series = KINDS.flatMap(({ kind, label, tone }): LineSeries[] => {
    const points = independence[kind]?.points;
    if (!points) return [];
    return [
      { label, tone, points: points.map(({ size, risk }) => ({ x: size, y: risk })) },
      {
        label: `${label}, γ at the top of its interval`,
        tone,
        dashed: true,
        points: points.map(({ size, high }) => ({ x: size, y: high })),
      },
    ];
  });
  return (
    <Card
      title="Residual risk against panel size"
      description="The chance that a harmful intent passes every reviewer, if further reviewers are like the pair that was measured most."
    >
      <div className="grid grid-cols-2 gap-4">
        {KINDS.map(({ kind, label }) => {
          const pair = independence[kind]?.pair;
          return (
            <Stat
              key={kind}
              label={`${label}: floor (γ)`}
              note={pair && `${formatInterval(pair.gamma!)}, from ${pair.reviewers.join(" and ")}`}
            >
              {pair ? (
                formatPercent(pair.gamma!.value)
              ) : (
                <span className="text-base font-normal text-muted">Not enough data</span>
              )}
            </Stat>
          );
        })}
      </div>
      {series.length > 0 && (
        <LineChart
          label="Residual risk against panel size"
          series={series}
          formatX={(size) => counted(size, "reviewer")}
          formatY={formatPercent}
        />
      )}
      {independence.checks.map(({ reviewers, predicted, observed, fits }) => (
        <Notice key={reviewers[2]} tone={fits ? "neutral" : "warn"}>
          With {reviewers[2]} as a third, the formula predicts that {formatPercent(predicted)} pass all three,
          and {formatPercent(observed.value)} did ({formatInterval(observed)}).{" "}
          {fits
            ? "That fits."
            : "That does not fit, so one common cause does not explain their misses: do not rely on the curve."}
        </Notice>
      ))}
    </Card>
  );
}
