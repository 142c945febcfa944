import { clsx } from "clsx";
import { ArrowRight } from "lucide-react";
import type { Figures, Shift } from "@/lib/features/grants";
import { FigureList, HORIZONS } from "./figures";

function Step(step: { before: Figures; after: Figures }) {
  // What is not priced is shown only where the change touches it.
  const changed = (own: Figures, other: Figures) => ({
    ...own,
    counts: own.counts.filter(
      ({ operation, count }) =>
        !other.counts.some((line) => line.operation === operation && line.count === count),
    ),
  });
  const [before, after] =
    step.before.amounts.length + step.after.amounts.length > 0
      ? [changed(step.before, step.after), changed(step.after, step.before)]
      : [step.before, step.after];
  const same = JSON.stringify(before) === JSON.stringify(after);
  return (
    <dd className="flex flex-wrap items-start justify-end gap-x-2 text-right">
      {!same && (
        <>
          <span className="text-muted">
            <FigureList byOperation figures={before} />
          </span>
          <ArrowRight role="img" aria-label="becomes" className="mt-[3px] size-3.5 text-muted" />
        </>
      )}
      <span className={clsx(!same && "font-semibold")}>
        <FigureList byOperation figures={after} />
      </span>
      {same && <span className="text-muted">(same)</span>}
    </dd>
  );
}

/** The worst-case unattended loss before and after a change. */
export function ShiftTable({ label, shift: { before, after } }: { label: string; shift: Shift }) {
  return (
    <div role="group" aria-label={label} className="min-w-0 text-sm">
      <p className="mb-1 font-medium wrap-anywhere">{label}</p>
      <dl className="divide-y">
        {HORIZONS.map(([period, words]) => (
          <div key={period} className="flex justify-between gap-3 py-1.5">
            <dt className="shrink-0 text-muted">{words}</dt>
            <Step before={before[period]} after={after[period]} />
          </div>
        ))}
      </dl>
    </div>
  );
}
