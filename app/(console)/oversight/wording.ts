import { formatDuration } from "@/components/ui/time-format";
import type { Panel } from "@/lib/kernel/oversight/panel";

export const panelFacts = ({ name, members, size, diverse, timeoutSeconds, auditPercent }: Panel) => ({
  Name: name,
  Members: members.join(", "),
  "Reviewers for each intent": String(size),
  "Model families": diverse ? "All different, and none the proposer’s" : "Any",
  "Time to answer": formatDuration(timeoutSeconds),
  "Drawn for audit": `${auditPercent}%`,
});
