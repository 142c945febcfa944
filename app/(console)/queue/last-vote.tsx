import type { Voted } from "@/components/intent/intent-detail";
import { TextLink } from "@/components/ui/text-link";
import type { Status } from "@/lib/kernel/intents/status";

const DEEDS = { approve: "Approved", reject: "Rejected", return: "Returned" };

const AFTER_APPROVAL: Partial<Record<Status, string>> = {
  held: "It is still held.",
  in_review: "It has gone back to its reviewers.",
  scheduled: "It waits for its date.",
  denied: "It was then denied when checked again.",
};

const RAISED = "With what else was approved for this payee, it now needs more approvals.";

/** What the server made of the last vote. */
export function LastVote({ id, decision, status, raised, headline }: Voted & { id: string }) {
  return (
    <span className={status === "denied" ? "font-medium text-bad" : undefined}>
      {DEEDS[decision]}{" "}
      <TextLink quiet href={`/intents/${id}`}>
        {headline}
      </TextLink>
      {decision === "approve" &&
        ` · ${(raised && status === "held" ? RAISED : AFTER_APPROVAL[status]) ?? "It is on its way."}`}
    </span>
  );
}
