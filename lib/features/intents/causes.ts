import type { Entry } from "../../kernel/all-commands";
import type { Obligation, Reason } from "../../kernel/approvals/obligation";

interface Ruled {
  status?: string;
  approved?: true;
  obligations?: Obligation[];
  grounds?: Reason[];
}

const listed = (reasons: Reason[]) => JSON.stringify([...new Set(reasons.map(({ code }) => code))].sort());

/** The codes for which an entry gave its intent to a person, or denied it. An intent's `reasons` move on; these stay. */
export function causesIn({ command, outcome }: Entry): { heldBy?: string; deniedBy?: string } {
  const { status, approved, obligations, grounds } = outcome as Ruled;
  if (status === "denied" && grounds) return { deniedBy: listed(grounds) };
  // A step is approved from the start if a person approved its plan.
  const isAsked = status === "held" ? obligations : approved && command.kind === "intent.propose";
  if (!isAsked) return {};
  const holds = obligations?.filter(({ kind }) => kind === "approval") ?? [];
  return { heldBy: listed(holds.length > 0 ? holds : [{ code: "approved" }]) };
}
