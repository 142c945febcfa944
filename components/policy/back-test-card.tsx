"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/notice";
import { plainMessage } from "@/components/ui/plain-error";
import { counted } from "@/components/ui/time-format";
import { MAX_RUN_INTENTS, RUN_INTENTS } from "@/lib/features/policy/browser";
import { BackTestReport } from "./back-test-report";
import { useBackTest } from "./use-back-test";

interface BackTestCardProps {
  /** Valid rules. */
  text?: string | undefined;
  /** Changes to grants' limits, budgets and rates. */
  changes?: object[];
  /** The first entry that counts. */
  since?: number;
  title?: string;
}

export function BackTestCard({ title = "Back-test", ...draft }: BackTestCardProps) {
  const [depth, setDepth] = useState(RUN_INTENTS);
  const { report, span, isRunning, error, runAgain } = useBackTest({ ...draft, depth });
  const hasEarlier = !isRunning && !error && span?.hasEarlier && draft.since === undefined;
  return (
    <Card
      title={title}
      description="Past intents go through the rules and limits again, with and without the change."
      actions={
        hasEarlier &&
        depth < MAX_RUN_INTENTS && (
          <Button size="sm" onClick={() => setDepth(Math.min(depth * 3, MAX_RUN_INTENTS))}>
            Go further back
          </Button>
        )
      }
    >
      {isRunning && (
        <div className="space-y-1.5">
          <Meter
            label="Progress of the back-test"
            tone="accent"
            value={report?.read ?? 0}
            max={span?.intents ?? 0}
          />
          <p className="text-xs text-muted">
            {report && span
              ? `${report.read.toLocaleString("en")} of ${counted(span.intents, "intent")}`
              : "Starting…"}
          </p>
        </div>
      )}
      {error && (
        <Notice
          tone="bad"
          action={
            <Button size="sm" onClick={() => runAgain()}>
              Run again
            </Button>
          }
        >
          {plainMessage(error)}
        </Notice>
      )}
      {report && !error && <BackTestReport report={report} />}
      {hasEarlier && <p className="text-xs text-muted">Earlier intents have not been tested.</p>}
    </Card>
  );
}
