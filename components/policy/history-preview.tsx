"use client";

import { plainMessage } from "@/components/ui/plain-error";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { HoldShifts } from "./hold-shifts";
import { useBackTest } from "./use-back-test";

/** Fewer than the second signer is shown, since this runs again at each pause in typing. */
const DEPTH = 10_000;

/** What a limit or a budget, as typed so far, would have done to recent intents. */
export function HistoryPreview({ change }: { change: object }) {
  const { report, isRunning, error } = useBackTest({ changes: [change], depth: DEPTH });
  return (
    <div role="group" aria-label="History under it" aria-busy={isRunning} className="space-y-1 text-sm">
      <p className="font-medium">History under it</p>
      {isRunning || !report ? (
        <p className="text-muted">{error ? plainMessage(error) : "Replaying…"}</p>
      ) : report.from === undefined ? (
        <p className="text-muted">There are no past intents to replay.</p>
      ) : (
        <>
          <HoldShifts shifts={report.shifts} />
          <p className="text-xs text-muted">
            Of {counted(report.tested, "intent")} since <Time at={report.from} format="day" />.
          </p>
        </>
      )}
    </div>
  );
}
