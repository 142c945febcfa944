import { z } from "zod";
import type { History } from "../history";
import { intentIdSchema } from "../intents/proposal";
import type { RealmState } from "../state";
import { exceptionKey, intentLineId, type BankFileInfo, type MatchResult } from "./bank-file";
import {
  canBeInFiles,
  executionKey,
  executionNamed,
  executionOf,
  noteExecution,
  type Execution,
} from "./executions";
import { NAME_CHECK_OUTCOMES, withNameCheck } from "./name-check";
import { isBetweenAttempts } from "./paid-after-failure";

export const statusSchema = z.strictObject({
  intent: intentIdSchema,
  settlement: z.enum(["accepted", "rejected"]).optional(),
  /** In place of a settlement. Since version 2. */
  nameCheck: z.enum(NAME_CHECK_OUTCOMES).optional(),
  /** The bank's reason code, as in AC04. */
  reason: z
    .string()
    .regex(/^\w{1,35}$/)
    .optional(),
  /** For an acceptance: the bank says that it has paid, and not only that it has checked the order. */
  isPaid: z.literal(true).optional(),
  /** For a rejection: the bank says that it has had this order before. */
  isOfCopy: z.literal(true).optional(),
});

export type BankStatus = z.infer<typeof statusSchema>;

/**
 * The reasons in ISO's ExternalStatusReason1Code that find fault with the payment itself: its accounts, amount,
 * parties, banks or regulatory details. Any other, such as NARR, a late date or none at all, is also how some
 * bank answers a file that it was sent twice.
 */
const FAULT_OF_PAYMENT = /^((AC|BE|RC|RR)\d\d|AG0[1-3]|AM0[1-4679]|[CD]NOR|MD07)$/i;

type Step = [after: Partial<Execution>, result: MatchResult];

function dispute({ disputed, amount }: Execution): MatchResult {
  return disputed ? {} : { outcome: "disputed", authorized: amount };
}

function accept(
  { isPaid }: BankStatus,
  execution: Execution,
  fate: string,
  isOpen: boolean,
  { rules }: RealmState,
): Step | undefined {
  const settlement = "accepted";
  // An acceptance has a line of its own only as evidence for those who will resolve the outcome.
  if (fate === "submitted" && isOpen)
    return [
      { fate: settlement, paid: isPaid && 1 },
      { outcome: settlement, authorized: execution.amount, settlement },
    ];
  if (fate === "submitted" || (fate === settlement && isPaid && !execution.paid))
    return [{ fate: settlement, paid: isPaid && 1 }, { settlement }];
  // A bank checks an order before it refuses it, so that acceptance may only have arrived late.
  const isOverturned =
    fate === "rejected" ? isPaid || execution.doubtful : fate === "failed" && isPaid && rules >= 2;
  if (!isOverturned) return undefined;
  const overturned = { owed: undefined, uploadedBy: undefined, doubtful: undefined };
  return [
    { ...overturned, fate: settlement, paid: 1, disputed: 1 },
    { ...dispute(execution), settlement },
  ];
}

function reject(
  { reason = "", isOfCopy }: BankStatus,
  execution: Execution,
  fate: string,
  { rules }: RealmState,
  uploadedBy: string | undefined,
): Step | undefined {
  if (fate !== "submitted" && fate !== "accepted") return undefined;
  const isVague = rules >= 2 && !FAULT_OF_PAYMENT.test(reason);
  if (isOfCopy || execution.paid || (isVague && fate === "accepted"))
    return [{ disputed: 1 }, dispute(execution)];
  const { amount, times, missed } = execution;
  const settlement = "rejected";
  return [
    { fate: settlement, owed: times ? undefined : amount, uploadedBy, doubtful: isVague ? 1 : undefined },
    { outcome: "rejected", authorized: amount, settlement, found: missed && true },
  ];
}

function checkName({ nameCheck }: BankStatus, execution: Execution): Step | undefined {
  const nameChecks = nameCheck && withNameCheck(execution, nameCheck);
  return nameChecks ? [{ nameChecks }, { outcome: nameCheck, authorized: execution.amount }] : undefined;
}

const disputeKey = (intent: string) => exceptionKey(intentLineId(intent, "disputed"));

export const statusReads = ({ intent }: BankStatus) => [executionKey(intent), disputeKey(intent)];

/** The connector put the payment off, and yet the bank says that it has it. */
function disputeDeferral(
  { intent, settlement }: BankStatus,
  history: History,
  state: RealmState,
): MatchResult {
  const open = state.intents.get(intent);
  if (settlement !== "accepted" || !open || !isBetweenAttempts(open) || history.get(disputeKey(intent)))
    return {};
  const attempted = executionOf(state, open.proposal);
  return attempted && canBeInFiles(state, attempted) ? dispute(attempted) : {};
}

/** Reports arrive in any order. Where two cannot both be true of one copy, the payment stands as made. */
export function judgeStatus(
  status: BankStatus,
  { uploadedBy }: BankFileInfo,
  history: History,
  state: RealmState,
): MatchResult {
  const execution = executionNamed(history, state, status.intent);
  if (!execution) return disputeDeferral(status, history, state);
  const { fate = "submitted" } = execution;
  const step = !status.settlement
    ? checkName(status, execution)
    : status.settlement === "accepted"
      ? accept(status, execution, fate, state.intents.has(status.intent), state)
      : reject(status, execution, fate, state, uploadedBy);
  if (!step) return {};
  const [after, result] = step;
  noteExecution(history, status.intent, { ...execution, ...after });
  return result;
}
