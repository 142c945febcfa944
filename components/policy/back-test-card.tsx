"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/components/ui/time-format";
import type { BackTestRequest } from "@/lib/features/policy";
import { joinBackTests, RUN_INTENTS, type BackTest } from "@/lib/features/policy/browser";
import { isRefusal } from "@/lib/kernel/refusal";
import { backTestStretch } from "./actions";
import { BackTestReport } from "./back-test-report";

interface BackTestCardProps {
  /** Valid rules. */
  text: string;
  /** The first entry that counts. */
  since?: number;
  title?: string;
}

/** Runs when it is shown, a stretch of history at a time, and starts over when the rules change. */
export function BackTestCard({ text, since, title = "Back-test" }: BackTestCardProps) {
  const [goal, setGoal] = useState(RUN_INTENTS);
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ["back-test", useId(), text, since],
    initialPageParam: undefined as BackTestRequest["cursor"],
    async queryFn({ pageParam: cursor }) {
      const stretch = await backTestStretch({ text, since, cursor });
      if (isRefusal(stretch)) throw new Error(stretch.message);
      return stretch;
    },
    getNextPageParam: ({ next }) => next,
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const report = data?.pages.reduce<BackTest | undefined>(
    (sum, page) => (sum ? joinBackTests(sum, page) : page),
    undefined,
  );
  const read = report?.read ?? 0;
  const running = !error && (!data || (hasNextPage && read < goal));
  useEffect(() => {
    if (running && data && !isFetching) void fetchNextPage();
  }, [running, data, isFetching, fetchNextPage]);
  const total = goal > RUN_INTENTS ? goal : (data?.pages[0]?.waiting ?? 0);

  return (
    <Card
      title={title}
      description="Each intent is put to both sets of rules, with its risk score and payee as they were at the time."
      actions={
        running
          ? data && (
              <Button size="sm" onClick={() => setGoal(read)}>
                Stop
              </Button>
            )
          : hasNextPage &&
            !error && (
              <Button size="sm" onClick={() => setGoal(read + RUN_INTENTS)}>
                Go further back
              </Button>
            )
      }
    >
      {running && (
        <div className="space-y-1.5">
          <Meter label="Progress of the back-test" tone="accent" value={read} max={total} />
          <p className="text-xs text-muted">
            {data ? `${read.toLocaleString("en")} of ${counted(total, "intent")}` : "Starting…"}
          </p>
        </div>
      )}
      {error && (
        <Notice
          tone="bad"
          action={
            <Button size="sm" onClick={() => refetch()}>
              Run again
            </Button>
          }
        >
          {error.message}
        </Notice>
      )}
      {report && !error && <BackTestReport report={report} />}
      {!running && hasNextPage && !error && (
        <p className="text-xs text-muted">Earlier intents have not been tested.</p>
      )}
    </Card>
  );
}
