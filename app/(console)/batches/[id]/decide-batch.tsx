import { useRouter } from "next/navigation";
import { handInBatchVote } from "@/components/intent/actions";
import { DecisionBar, type Motion } from "@/components/intent/decision-bar";
import { ballotFrom, type Digest } from "@/components/intent/shown";
import { useSignVote } from "@/components/intent/use-vote";
import { counted } from "@/components/ui/time-format";
import type { BatchDossier } from "@/lib/features/batches";
import type { BatchBallot, VoteDecision } from "@/lib/kernel/approvals/ballot";
import { displayMoney } from "@/lib/kernel/money/display";
import { isRefusal } from "@/lib/kernel/refusal";
import { alarmsOfLines, totalsOfLines, type ReadLine } from "./read-lines";

interface Props {
  batch: BatchDossier;
  waiting: ReadLine[];
  struck: ReadonlySet<number>;
}

const inOrder = (lines: ReadLine[]) =>
  lines.map(({ shown }) => shown).sort((left, right) => left.line - right.line);
const describe = (lines: ReadLine[]) =>
  [counted(lines.length, "line"), ...totalsOfLines(lines).map(displayMoney)].join(", ");

export function DecideBatch({ batch: { id, approvalRequest, names }, waiting, struck }: Props) {
  const router = useRouter();
  const signVote = useSignVote("batch");
  const isStruck = ({ shown }: ReadLine) => struck.has(shown.line);

  function motionFor(decision: VoteDecision): Motion {
    const out = decision === "approve" ? waiting.filter(isStruck) : [];
    const kept = decision === "approve" ? waiting.filter((line) => !isStruck(line)) : waiting;
    const totals = totalsOfLines(kept);
    return {
      summary: (
        <div>
          <p className="text-lg font-semibold">{describe(kept)}</p>
          {out.length > 0 && (
            <p className="text-sm text-muted">Your signature strikes out, for good: {describe(out)}</p>
          )}
        </div>
      ),
      amount: totals.length === 1 ? displayMoney(totals[0]!) : counted(kept.length, "line"),
      alarms: alarmsOfLines(kept),
      approvalReason: out.length > 0 ? "Why lines are struck out" : undefined,
      async cast(reason) {
        const numbers = inOrder(out).map(({ line }) => line);
        const ballotWith = (digest: Digest): BatchBallot => ({
          batch: id,
          lines: inOrder(kept).map((line) => ballotFrom(line, digest)),
          struck: numbers,
        });
        const signed = await signVote(decision, ballotWith, approvalRequest!.replaces, reason);
        const answer = isRefusal(signed)
          ? signed
          : await handInBatchVote({ ...signed, batch: id, struck: numbers });
        router.refresh();
        return isRefusal(answer) ? answer : undefined;
      },
    };
  }

  // Striking lines out can bring a batch within a signing limit, which the realm judges when the vote arrives.
  const mayTry = approvalRequest?.ineligible && waiting.some(isStruck);
  return (
    <DecisionBar
      approvalRequest={mayTry ? { ...approvalRequest, obstacle: undefined } : approvalRequest}
      names={names}
      noun="batch"
      motionFor={motionFor}
    />
  );
}
