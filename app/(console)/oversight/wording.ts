import { formatDuration } from "@/components/ui/time-format";
import type { Panel } from "@/lib/kernel/oversight/panel";
import { plainFacts } from "../changes/views/plain-facts";

export const panelFacts = ({
  id,
  name,
  members,
  size,
  diverse,
  timeoutSeconds,
  auditPercent,
  ...others
}: Panel) => ({
  Name: name,
  "Short id": id,
  Members: members.join(", "),
  "Reviewers for each intent": String(size),
  "Model families": diverse ? "All different, and none the proposer’s" : "Any",
  "Time to answer": formatDuration(timeoutSeconds),
  "Drawn for audit": `${auditPercent}%`,
  ...plainFacts(others),
});
