import type { CallAnswer, Order } from "../../adapters/connectors/connector";
import { DEFAULT_PENDING_SECONDS } from "../../kernel/catalogue/http-call";
import { attemptOf, MAX_WAIT_SECONDS } from "../../kernel/intents/defer-intent";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { LoggableAnswer } from "../settle";

/** With no `Retry-After`, these take about an hour. */
export const MAX_ATTEMPTS = 20;
const LONGEST_PAUSE_SECONDS = 300;

type Sent = Partial<Pick<Order, "deferred" | "operation">>;

function deferralOf(
  { code, afterMs }: Extract<CallAnswer, { status: "retry" }>,
  order: Sent,
): LoggableAnswer {
  const attempt = attemptOf(order);
  if (attempt >= MAX_ATTEMPTS) return { status: "failed", code: "retries_exhausted" };
  const backOff = Math.min(LONGEST_PAUSE_SECONDS, 2 ** (attempt - 1));
  const waitSeconds = Math.min(MAX_WAIT_SECONDS, Math.max(backOff, Math.ceil(afterMs / 1000)));
  return { status: "deferred", attempt, code, waitSeconds };
}

/** What the log should be told of an answer, if it says anything new of the intent. */
export function newsIn(
  answer: CallAnswer,
  order: Sent,
  { status, pendingSince, mismatch }: Partial<OpenIntent> = {},
  time: number,
): LoggableAnswer | undefined {
  if (answer.status === "later" || answer.status === "busy") return undefined;
  if (answer.status === "retry") return deferralOf(answer, order);
  const isPending = status === "executing" && pendingSince !== undefined;
  if (answer.status === "pending") return isPending ? undefined : answer;
  if (answer.status !== "unknown") {
    const settlement = answer.status === "executed" ? "accepted" : "rejected";
    return pendingSince === undefined ? answer : { settlement, ...answer };
  }
  if (status === "unknown") return answer.isFound && answer.mismatch !== mismatch ? answer : undefined;
  if (!isPending || answer.isSurprise) return answer;
  // A look-up that is down, or does not show the action yet, casts no doubt on an acceptance for some time.
  const { pendingSeconds = DEFAULT_PENDING_SECONDS } = order.operation?.http ?? {};
  return time < pendingSince + pendingSeconds * 1000 ? undefined : answer;
}
