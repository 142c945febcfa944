"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { HistoryPreview } from "@/components/policy/history-preview";
import { withoutPath } from "@/components/ui/form";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { useSettled } from "./use-settled";

interface LossPreviewProps<Preview> {
  change: object | undefined;
  load: (change: unknown) => Promise<Preview | Refusal>;
  /** The change alters limits that past intents met, so their history is shown too. */
  hasHistory: boolean;
  /** What to say until there is a change to work on. */
  prompt: string;
  children: (preview: Preview) => ReactNode;
}

/** The bound for what has been typed so far. Figures that are out of date are dimmed until the new ones come. */
export function LossPreview<Preview extends object>({
  change,
  load,
  hasHistory,
  prompt,
  children,
}: LossPreviewProps<Preview>) {
  const typed = JSON.stringify(change ?? null);
  const settled = useSettled(typed);
  const {
    data: preview,
    isPlaceholderData,
    isError,
  } = useQuery({
    queryKey: ["loss preview", settled],
    queryFn: () => load(JSON.parse(settled)),
    placeholderData: keepPreviousData,
    enabled: settled !== "null",
    gcTime: 0,
  });
  if (isError) return <p className="text-sm text-muted">The figures could not be fetched.</p>;
  if (!change || !preview) return <p className="text-sm text-muted">{prompt}</p>;
  if (isRefusal(preview)) return <p className="text-sm text-warn">No figures yet. {withoutPath(preview)}.</p>;
  const stale = isPlaceholderData || typed !== settled;
  return (
    <div aria-busy={stale} className={clsx("space-y-3", stale && "opacity-50")}>
      {children(preview as Preview)}
      {hasHistory && !stale && <HistoryPreview change={change} />}
    </div>
  );
}
