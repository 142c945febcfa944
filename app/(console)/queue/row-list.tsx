import { clsx } from "clsx";
import { Paperclip } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { AlarmBadges, RiskBadge } from "@/components/intent/badges";
import { CautionBadges } from "@/components/intent/cautions";
import { holdName } from "@/components/intent/wording";
import { Badge } from "@/components/ui/badge";
import { Money } from "@/components/ui/money";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { QueueRow } from "@/lib/features/queue/browser";

export function titleOf({ kind, payee, operation, lines }: QueueRow): string {
  if (kind === "intent") return payee ?? operation!;
  return kind === "batch" ? `Batch of ${counted(lines, "line")}` : "Plan";
}

function Row({ row, gone }: { row: QueueRow; gone: boolean }) {
  const { kind, amounts, operation, agent, risk, holds, alarms, deadline, mine, escalated } = row;
  return (
    <>
      <span className={clsx("flex items-baseline justify-between gap-3 font-medium", gone && "line-through")}>
        <UntrustedText text={titleOf(row)} className="min-w-0" />
        <span className="flex flex-col items-end">
          {amounts.map((amount) => (
            <span key={amount} className="whitespace-nowrap">
              {kind === "plan" && <span className="text-xs font-normal text-muted">up to </span>}
              <Money amount={amount} />
            </span>
          ))}
        </span>
      </span>
      <span className="flex justify-between gap-3 text-xs text-muted">
        <span className="truncate">{[operation, agent].filter(Boolean).join(" · ")}</span>
        <span className="shrink-0">
          {gone ? (
            "No longer waiting"
          ) : (
            <>
              <span className="sr-only">Expires </span>
              <Time at={deadline} format="relative" />
            </>
          )}
        </span>
      </span>
      <span className="flex justify-between gap-3 text-xs text-muted">
        <span className="truncate italic">
          {row.firstLine ? (
            <>
              Agent says: <UntrustedText text={row.firstLine} className="whitespace-nowrap!" />
            </>
          ) : (
            "No reason given"
          )}
        </span>
        {row.documents > 0 && (
          <span className="flex shrink-0 items-center gap-0.5">
            <Paperclip aria-hidden className="size-3" />
            {row.documents}
            <span className="sr-only"> attached</span>
          </span>
        )}
      </span>
      <span className="mt-1.5 flex flex-wrap gap-1">
        {risk !== undefined && <RiskBadge score={risk} />}
        <AlarmBadges alarms={alarms.slice(0, 2)} />
        {alarms.length > 2 && <Badge tone="bad">{alarms.length - 2} more</Badge>}
        {!alarms.slice(0, 2).some((alarm) => alarm === holds[0]) && (
          <Badge>{kind === "plan" ? "Approval of a whole plan" : holdName(holds[0]!)}</Badge>
        )}
        <CautionBadges cautions={row.cautions} />
        {escalated && <Badge tone="warn">Escalated</Badge>}
        {!mine && <Badge>Waits for others</Badge>}
      </span>
    </>
  );
}

interface RowsProps {
  rows: QueueRow[];
  selected: string | undefined;
  onOpen(id: string): void;
  onStep(by: number): void;
}

/** While a pointer is over the list, it keeps its rows: new ones wait, and those that have gone are struck through. */
export function Rows({ rows, selected, onOpen, onStep }: RowsProps) {
  const [pinned, setPinned] = useState<QueueRow[]>();
  const waiting = new Set(rows.map(({ id }) => id));
  const tabStop = selected && waiting.has(selected) ? selected : rows[0]?.id;

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    onStep(event.key === "ArrowDown" ? 1 : -1);
  }

  // Somebody who has gone back to the keyboard is no longer aiming at a row.
  useEffect(() => {
    const release = () => setPinned(undefined);
    document.addEventListener("keydown", release);
    return () => document.removeEventListener("keydown", release);
  }, []);

  return (
    <ul
      aria-label="Waiting for approval"
      className="divide-y"
      onKeyDown={onKeyDown}
      onPointerMove={() => setPinned((earlier) => earlier ?? rows)}
      onPointerLeave={() => setPinned(undefined)}
    >
      {(pinned ?? rows).map((row) => (
        <li key={row.id}>
          <button
            type="button"
            id={`row-${row.id}`}
            tabIndex={row.id === tabStop ? 0 : -1}
            aria-current={row.id === selected || undefined}
            onClick={() => onOpen(row.id)}
            className="block w-full px-3.5 py-2.5 text-left text-sm -outline-offset-2 hover:bg-canvas lg:aria-[current]:bg-accent-soft/60 lg:aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
          >
            <Row row={row} gone={!waiting.has(row.id)} />
          </button>
        </li>
      ))}
    </ul>
  );
}
