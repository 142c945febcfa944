import { Badge } from "@/components/ui/badge";
import { Money } from "@/components/ui/money";
import type { Authority, LineView } from "@/lib/features/bank";
import type { Exception } from "./chosen-exceptions";
import { OUTCOME_LOOK } from "./wording";

export function OutcomeBadge({ line: { outcome, closedAt } }: { line: LineView }) {
  const { label, tone } = OUTCOME_LOOK[outcome];
  return closedAt ? (
    <Badge>{label}, closed</Badge>
  ) : (
    <Badge dot tone={tone}>
      {label}
    </Badge>
  );
}

export function LineAmount({ line: { amount, direction } }: { line: LineView }) {
  return (
    <span className="whitespace-nowrap">
      {direction === "CRDT" && "+"}
      <Money amount={amount} />
    </span>
  );
}

export const partyOf = ({ text, authority }: LineView) =>
  text.name ?? authority?.payee ?? text.reference ?? authority?.operation ?? "Not named";

export function exceptionOf(line: LineView): Exception {
  const { id, version, outcome, day, amount } = line;
  return { id, version, outcome, day, amount, party: partyOf(line) };
}

export function approvalText({ approvals }: Authority, nameOf: (person: string) => string): string {
  const names = [...new Set(approvals.map(({ person }) => nameOf(person)))];
  return names.length > 0 ? `Approved by ${names.join(" and ")}` : "Within its unattended limits";
}
