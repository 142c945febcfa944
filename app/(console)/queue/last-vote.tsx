import { useQuery } from "@tanstack/react-query";
import type { Voted } from "@/components/intent/intent-detail";
import { dossierQuery } from "@/components/intent/queries";
import { TextLink } from "@/components/ui/text-link";
import { isFinal, isWaiting, type Status } from "@/lib/kernel/intents/status";

const DEEDS = { approve: "Approved", reject: "Rejected", return: "Returned" };
const FOLLOW_MS = 1000;

const AFTER_APPROVAL: Record<Status, string> = {
  held: "It is still held.",
  in_review: "It has gone back to its reviewers.",
  scheduled: "It waits for its date.",
  authorized: "It waits to be sent.",
  executing: "It has been sent, and the answer is awaited.",
  unknown: "It was sent, and its outcome is not known.",
  executed: "It was carried out.",
  failed: "It failed.",
  denied: "It was then denied when checked again.",
  rejected: "Somebody else rejected it.",
  changes_requested: "Somebody else returned it.",
  expired: "It expired before it was sent.",
  cancelled: "It was cancelled before it was sent.",
  observed: "It was only observed.",
};

const GONE_WRONG: Status[] = ["unknown", "failed", "denied", "expired", "cancelled"];
const RAISED = "With what else was approved for this payee, it now needs more approvals.";

/** What the server made of the last vote, and what has come of it since. */
export function LastVote({ id, decision, status: answered, raised, headline }: Voted & { id: string }) {
  const isMoving = (status: Status) => !isFinal(status) && !isWaiting(status);
  const { data } = useQuery({
    ...dossierQuery(id),
    // The pane's copy dates from before the vote.
    queryKey: ["voted", id],
    gcTime: 0,
    enabled: decision === "approve" && !isFinal(answered),
    refetchInterval: ({ state }) => isMoving(state.data?.status ?? answered) && FOLLOW_MS,
  });
  const status = data?.status ?? answered;
  const isBad = decision === "approve" && GONE_WRONG.includes(status);
  return (
    <span className={isBad ? "font-medium text-bad" : undefined}>
      {DEEDS[decision]}{" "}
      <TextLink quiet href={`/intents/${id}`}>
        {headline}
      </TextLink>
      {decision === "approve" && ` · ${raised && status === "held" ? RAISED : AFTER_APPROVAL[status]}`}
    </span>
  );
}
