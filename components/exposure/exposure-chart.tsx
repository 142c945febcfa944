"use client";

import { useState } from "react";
import { LineChart } from "@/components/ui/chart/line-chart";
import { Form, SubmitButton } from "@/components/ui/form";
import { counted } from "@/components/ui/time-format";
import type { Curve, Period, Schedule } from "@/lib/features/grants";
import type { ExposureScope } from "@/lib/features/grants/browser";
import { displayMoney } from "@/lib/kernel/money/display";
import { isRefusal } from "@/lib/kernel/refusal";
import { runAdversary } from "./actions";

const UNITS: Record<Period, [name: string, seconds: number]> = {
  hour: ["minute", 60],
  day: ["hour", 3600],
  week: ["day", 86_400],
  month: ["day", 86_400],
};

function outcomeOf({ amounts, actions, finished }: Schedule): string {
  if (actions === 0)
    return "The adversary took nothing: rules, or what is already used, stopped every direct intent.";
  const taken = `In this simulation, the adversary took ${amounts.map(displayMoney).join(" and ")} in ${counted(actions, "action")}`;
  return finished ? `${taken}.` : `${taken}, and then ran out of tries. It could take more.`;
}

export function ExposureChart({
  scope,
  period,
  curves,
}: {
  scope: ExposureScope;
  period: Period;
  curves: Curve[];
}) {
  const [schedule, setSchedule] = useState<Schedule>();
  const [unit, length] = UNITS[period];

  async function attack() {
    const found = await runAdversary({ scope, period });
    return isRefusal(found) ? found : setSchedule(found);
  }

  return (
    <>
      {curves.map(({ currency, points }) => (
        <div key={currency}>
          <p className="mb-1 text-xs text-muted">{currency}, by the length of the period</p>
          <LineChart
            label={`Worst-case unattended loss in ${currency}`}
            formatX={(seconds) => (seconds === 0 ? "Now" : counted(seconds / length, unit))}
            series={[
              { label: "Bound", points, step: true },
              ...(schedule?.curves ?? [])
                .filter((taken) => taken.currency === currency)
                .map((taken) => ({
                  label: "Adversary",
                  points: taken.points,
                  step: true,
                  dashed: true,
                  tone: "warn" as const,
                })),
            ]}
          />
        </div>
      ))}
      <Form submit={attack} className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p aria-live="polite" className="min-w-0 flex-1 basis-64 text-sm text-muted">
          {schedule
            ? outcomeOf(schedule)
            : "See how much of this a simulated adversary gets past today’s rules."}
        </p>
        <SubmitButton variant="secondary">Run the adversary</SubmitButton>
      </Form>
    </>
  );
}
