import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { PlanDetail } from "@/lib/features/plans";
import { PLAN_LOOKS } from "../plan-status";

function Event({ at, children }: { at: number; children: ReactNode }) {
  return (
    <li className="flex flex-wrap items-baseline gap-x-4 gap-y-1 px-4 py-2.5">
      <span className="w-48 shrink-0 text-xs text-muted">
        <Time at={at} format="seconds" />
      </span>
      <div className="min-w-0 flex-1 basis-64 space-y-1">{children}</div>
    </li>
  );
}

function Step({
  title,
  values,
  undo,
  intent,
  failed,
  at,
  fates,
}: PlanDetail["steps"][number] & Pick<PlanDetail, "fates">) {
  return (
    <Event at={Date.parse(at)}>
      <p className="flex flex-wrap items-center gap-2">
        {intent ? <TextLink href={`/intents/${intent.id}`}>{title}</TextLink> : title}
        {undo && <Badge tone="accent">Undo</Badge>}
        {intent ? (
          <StatusBadge status={fates[intent.id] ?? intent.status} />
        ) : (
          <Badge tone={failed ? "bad" : "neutral"}>{failed ?? "Read"}</Badge>
        )}
      </p>
      {intent && (
        <p className="text-muted">
          <UntrustedText text={values} />
        </p>
      )}
      {intent?.status !== "executed" &&
        intent?.reasons.map(({ code, message }) => (
          <p key={code}>
            <UntrustedText text={message} />
          </p>
        ))}
    </Event>
  );
}

export function Timeline({ plan, nameOf }: { plan: PlanDetail; nameOf: (person: string) => string }) {
  const { view, voted, endedAt } = plan;
  return (
    <ol aria-label="Timeline" className="divide-y text-sm">
      <Event at={Date.parse(view.submittedAt)}>Admitted</Event>
      {voted && (
        <Event at={voted.time}>
          {voted.decision === "approve" ? "Approved" : "Rejected"} by {nameOf(voted.person)}
        </Event>
      )}
      {plan.steps.map((step) => (
        <Step key={step.step} {...step} fates={plan.fates} />
      ))}
      {endedAt !== undefined && <Event at={endedAt}>{PLAN_LOOKS[view.status].label}</Event>}
    </ol>
  );
}
