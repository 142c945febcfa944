import { useRouter } from "next/navigation";
import { AlarmBadges, RiskBadge } from "@/components/intent/badges";
import { CautionNotices } from "@/components/intent/cautions";
import { KeyHint, useShortcuts } from "@/components/intent/shortcuts";
import { ButtonLink } from "@/components/ui/button";
import { Money } from "@/components/ui/money";
import { Time } from "@/components/ui/time";
import type { QueueRow } from "@/lib/features/queue/browser";
import { titleOf } from "./row-list";

/** A batch or a plan is too much for the pane, and is signed on its own page. */
export function WholeSummary({ row }: { row: QueueRow }) {
  const { kind, id, agent, amounts, risk, alarms, deadline } = row;
  const href = kind === "batch" ? `/batches/${id}` : `/plans/${id}`;
  const router = useRouter();
  useShortcuts({ a: () => router.push(href) });
  return (
    <article className="space-y-3 px-4 py-4 sm:px-5">
      <p className="text-sm text-muted">
        Proposed by {agent}. Expires <Time at={deadline} format="relative" />.
      </p>
      <h2 className="text-xl font-semibold tracking-tight">
        {titleOf(row)}
        {amounts.map((amount) => (
          <span key={amount}>
            , {kind === "plan" && "up to "}
            <Money amount={amount} />
          </span>
        ))}
      </h2>
      <p className="flex flex-wrap gap-1.5">
        {risk !== undefined && <RiskBadge score={risk} />}
        <AlarmBadges alarms={alarms} />
      </p>
      <CautionNotices cautions={row.cautions} />
      <p className="text-sm">
        {kind === "batch"
          ? "One signature covers every line that you leave in. The unusual lines come first."
          : "One signature starts the plan, and covers the calls whose payee its card shows."}
      </p>
      <ButtonLink variant="primary" href={href} aria-keyshortcuts="a">
        {kind === "batch" ? "Review the lines" : "Review the plan"} <KeyHint>A</KeyHint>
      </ButtonLink>
    </article>
  );
}
