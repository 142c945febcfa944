"use client";

import { useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { CheckCheck, ChevronLeft, Inbox, MousePointerClick } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { IntentDetail, type Voted } from "@/components/intent/intent-detail";
import { dossierQuery } from "@/components/intent/queries";
import { useShortcuts } from "@/components/intent/shortcuts";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import type { Query } from "@/components/ui/query";
import type { Dossier, Queue } from "@/lib/features/queue";
import { LastVote } from "./last-vote";
import { QueueFilters } from "./queue-filters";
import { Rows } from "./row-list";
import { ShortcutHelp } from "./shortcut-help";
import { useQueue } from "./use-queue";
import { useSelection } from "./use-selection";
import { WholeSummary } from "./whole-summary";

const LEAVE_SEARCH = ["Enter", "Escape", "ArrowDown"];
const PANE = "min-w-0 rounded-lg border bg-surface shadow-card lg:relative lg:overflow-y-auto";

function NothingWaits({ filter }: { filter: Query }) {
  return Object.keys(filter).some((name) => name !== "show" && name !== "sort") ? (
    <EmptyState icon={Inbox} title="Nothing matches">
      Clear a filter to see more.
    </EmptyState>
  ) : (
    <EmptyState icon={CheckCheck} title="Nothing waits for you">
      What an agent may not do alone appears here as soon as it is proposed.
    </EmptyState>
  );
}

export function Desk({
  filter,
  initial,
  dossier,
}: {
  filter: Query;
  initial: Queue;
  dossier: Dossier | undefined;
}) {
  const { data: queue, error, refetch } = useQueue(filter, initial);
  const { selected, isOpen, following, open, focus, step, close } = useSelection(
    filter,
    queue.rows,
    dossier?.id,
  );
  const [last, setLast] = useState<Voted & { id: string }>();
  const client = useQueryClient();
  useShortcuts({ j: () => step(1), k: () => step(-1) });

  const upcoming = following?.kind === "intent" ? following.id : undefined;
  useEffect(() => void (upcoming && client.prefetchQuery(dossierQuery(upcoming))), [client, upcoming]);

  function onVoted(voted: Voted) {
    const { id } = selected!;
    setLast({ ...voted, id });
    // The server has counted the vote, so its row goes without waiting for the next poll.
    client.setQueryData(
      ["queue", filter],
      (now: Queue | undefined) => now && { ...now, rows: now.rows.filter((row) => row.id !== id) },
    );
    void refetch();
    focus(following);
  }

  // In the search box every letter is text, so the keys need a way back to the list.
  function leaveSearch(event: KeyboardEvent) {
    if ((event.target as HTMLInputElement).type !== "search" || !LEAVE_SEARCH.includes(event.key)) return;
    if (event.key !== "Enter") event.preventDefault();
    requestAnimationFrame(() => document.getElementById("queue-list")!.focus());
  }

  const whole = selected?.kind !== "intent" && queue.rows.find(({ id }) => id === selected?.id);
  return (
    <div className="flex flex-col gap-3 lg:-mb-3 lg:h-[calc(100dvh-2.75rem)] lg:min-h-120">
      <div className="flex min-h-8 flex-wrap items-center gap-x-4 gap-y-1">
        <h1 className={clsx("text-xl font-semibold tracking-tight", isOpen && "max-lg:sr-only")}>Queue</h1>
        {isOpen && (
          <Button variant="ghost" onClick={close} className="-ml-3 lg:hidden">
            <ChevronLeft aria-hidden /> Queue
          </Button>
        )}
        <p role="status" className="min-w-0 flex-1 basis-48 text-sm lg:text-right">
          {last && <LastVote key={last.id} {...last} />}
        </p>
        <ShortcutHelp />
      </div>
      {error && <Notice tone="warn">The queue could not be refreshed, and may be out of date.</Notice>}
      <div onKeyDown={leaveSearch} className={clsx(isOpen && "max-lg:hidden")}>
        <QueueFilters filter={filter} queue={queue} />
      </div>
      <div className="grid min-h-0 flex-1 gap-3 lg:grid-cols-[minmax(19rem,22rem)_minmax(24rem,1fr)]">
        <div
          id="queue-list"
          tabIndex={-1}
          className={clsx(PANE, "overflow-x-clip", isOpen && "max-lg:hidden")}
        >
          <Rows rows={queue.rows} selected={selected?.id} onOpen={open} onStep={step} />
          {queue.rows.length === 0 && <NothingWaits filter={filter} />}
          <Pager query={filter} next={queue.next} />
        </div>
        <div
          key={selected?.id}
          id="queue-detail"
          role="region"
          aria-label="Detail"
          tabIndex={0}
          className={clsx(
            PANE,
            "-outline-offset-2 lg:scroll-pb-16",
            !isOpen && "max-lg:not-has-[dialog[open]]:hidden",
          )}
        >
          {whole && <WholeSummary row={whole} />}
          {selected?.kind === "intent" && (
            <IntentDetail
              mayComment
              id={selected.id}
              initial={dossier?.id === selected.id ? dossier : undefined}
              onVoted={onVoted}
            />
          )}
          {!whole && selected?.kind !== "intent" && queue.rows.length > 0 && (
            <EmptyState icon={MousePointerClick} title="Choose a row">
              Or press J.
            </EmptyState>
          )}
        </div>
      </div>
    </div>
  );
}
