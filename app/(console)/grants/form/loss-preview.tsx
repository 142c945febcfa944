"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ShiftTable } from "@/components/exposure/shift-table";
import { withoutPath } from "@/components/ui/form";
import { isRefusal } from "@/lib/kernel/refusal";
import { previewChange } from "../actions";
import { useSettled } from "./use-settled";

/** The bound for what has been typed so far. Figures that are out of date are dimmed until the new ones come. */
export function LossPreview({ change }: { change: object | undefined }) {
  const typed = JSON.stringify(change ?? null);
  const settled = useSettled(typed);
  const {
    data: preview,
    isPlaceholderData,
    isError,
  } = useQuery({
    queryKey: ["grant preview", settled],
    queryFn: () => previewChange(JSON.parse(settled)),
    placeholderData: keepPreviousData,
    enabled: settled !== "null",
    gcTime: 0,
  });
  if (isError) return <p className="text-sm text-muted">The figures could not be fetched.</p>;
  if (!change || !preview)
    return <p className="text-sm text-muted">Choose an agent and an operation to see the figures.</p>;
  if (isRefusal(preview)) return <p className="text-sm text-warn">No figures yet. {withoutPath(preview)}.</p>;
  const stale = isPlaceholderData || typed !== settled;
  return (
    <div aria-busy={stale} className={clsx("space-y-3", stale && "opacity-50")}>
      <ShiftTable label="This grant" shift={preview.grant} />
      <ShiftTable label="The whole realm" shift={preview.realm} />
    </div>
  );
}
