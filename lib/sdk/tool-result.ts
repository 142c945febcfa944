import type { ToolResult } from "./tool";
import type { Intent, Plan } from "./wire";

const WAITING =
  "Nothing has been done yet. Do not propose it again: call procura_wait with this id, or tell the user that it is waiting.";
const UNDER_WAY = "It is under way. Do not propose it again: call procura_wait with this id.";

const ADVICE: Record<string, string> = {
  in_review: WAITING,
  held: WAITING,
  scheduled: WAITING,
  authorized: UNDER_WAY,
  executing: UNDER_WAY,
  running: UNDER_WAY,
  unknown:
    "It may have been performed. Never propose it again: call procura_wait with this id, or tell the user.",
  observed: "Nothing was done, and nothing will be: this agent is only observed. Do not propose it again.",
  changes_requested: "Make the changes that the reasons ask for, and propose it again.",
};

const DEAD_ENDS = new Set([
  "denied",
  "refused",
  "failed",
  "rejected",
  "changes_requested",
  "expired",
  "cancelled",
  "observed",
]);

/** A step's parameters and answer may be an outsider's words. Of a plan's data, a model gets only its result. */
export function forModel(answer: Intent | Plan) {
  if (!("steps" in answer)) return answer;
  const steps = answer.steps.map(({ intent, ...step }) => ({
    ...step,
    status: intent?.status,
    reasons: intent?.reasons,
  }));
  return { ...answer, steps };
}

/** An intent or a plan, with what the model should do next. */
export function resultOf(answer: Intent | Plan): ToolResult {
  const next = ADVICE[answer.status];
  return { isError: DEAD_ENDS.has(answer.status), value: { ...forModel(answer), ...(next && { next }) } };
}
