import { exposureOf } from "../catalogue/action";
import { stillStands } from "../catalogue/amended-details";
import { paramOfType } from "../catalogue/operation";
import type { History, HistoryValue } from "../history";
import type { Proposal } from "../intents/proposal";
import { operationOf } from "../lookup";
import { mainCores } from "../references/sealed-number";
import { MAX_CITED, type RecordFacts } from "../refunds/record-facts";
import { formatMoney } from "../money/money";
import type { RealmState } from "../state";
import type { MoneyKind } from "./money-kind";
import { moneyInFiles, moneyMovedBy } from "./play-money";

/**
 * What history keeps of a spent token that could move money, so that the bank's word can be held against it.
 * A payment that came in is kept in the same way, under the id of its line on the statement.
 */
export interface Execution {
  /** The realm's account that pays. */
  account: string;
  /** Of one payment. */
  amount: string;
  /** The tag of the account to be paid, where that is known. */
  creditor?: string;
  /** The registered payee that it paid, or that the payment which it repaired did. */
  payee?: string | undefined;
  /** The tag of its business key, and how many executed attempts hold that, itself included. */
  key?: string | undefined;
  attempts?: number | undefined;
  /** The numbers that it cited, if the connector refused it. Any other payment goes on counting under them. */
  numbers?: RecordFacts["numbers"];
  /** The tags of the first numbers that it was about, or that the payment which it repaired was. */
  cited?: RecordFacts["cited"];
  /** How many debits it authorizes, for something that repeats. */
  times?: number;
  /** How many debits statements have shown for it. */
  debits?: number;
  /** Its settlement, `failed` if the connector refused it, `received`, or `reversed` once taken back. */
  fate?: string;
  /** What may be repaired, having certainly not reached the beneficiary, or refunded. */
  owed?: string;
  /** Who uploaded the file that said so, unless it came from the bank itself. */
  uploadedBy?: string;
  /** Set once it has been reported as missing from a statement. */
  missed?: 1;
  /** Absent if rules version 1 recorded it, or a record in its lineage. They kept too little to trust it alone. */
  money?: MoneyKind | undefined;
  /** For a refund or repair: the ids of the records that led to it, oldest first, with spaces between. */
  lineage?: string | undefined;
  /** A status report said that the bank has paid it. */
  paid?: 1 | undefined;
  /** What was refused or returned may have been a second copy. */
  doubtful?: 1 | undefined;
  /** Set once the bank's reports on it have been raised as an exception. */
  disputed?: 1;
  /** The outcomes of Verification of Payee that the bank has reported, with spaces between. */
  nameChecks?: string | undefined;
}

export const executionKey = (intent: string) => `execution ${intent}`;

export const executionIn = (history: History, intent: string) =>
  history.get(executionKey(intent)) as Execution | undefined;

export const noteExecution = (history: History, intent: string, execution: Execution) =>
  history.set(executionKey(intent), execution as unknown as HistoryValue);

export const wasNotPaid = ({ fate }: Execution) => fate === "failed" || fate === "rejected";

export const lineageOf = ({ lineage }: Execution) => lineage?.split(" ") ?? [];

/** A real bank knows nothing of what the sandbox did, so play money is no authority for a real debit. */
export const canBeInFiles = (state: RealmState, { money }: Execution) =>
  money !== "play" || moneyInFiles(state) === "play";

/** The execution that a bank's file names. Its outcome may still be open. */
export function executionNamed(history: History, state: RealmState, intent: string): Execution | undefined {
  const open = state.intents.get(intent);
  const execution =
    executionIn(history, intent) ??
    (open?.reservation?.spentAt ? executionOf(state, open.proposal) : undefined);
  return execution && canBeInFiles(state, execution) ? execution : undefined;
}

/** What a refund or repair takes over from its record. */
export function inheritedFrom(
  execution: Execution,
): Pick<RecordFacts, "payee" | "key" | "money" | "numbers" | "cited"> {
  const { payee, creditor, key, attempts = 0, money, numbers, cited } = execution;
  return {
    payee: payee && creditor ? { id: payee, account: creditor } : undefined,
    key: key ? { tag: key, failed: attempts } : undefined,
    money,
    numbers,
    cited,
  };
}

/** What a proposal would have the bank debit. Undefined if it has no price or names no account. */
export function executionOf(state: RealmState, { action, facts }: Proposal): Execution | undefined {
  const operation = operationOf(state, action);
  const { params } = action;
  const account = (params[paramOfType(operation, "account") ?? ""] ?? facts?.record?.account) as string;
  if (!operation.exposure || operation.class === "read" || account === undefined) return undefined;
  const { amount, times } = operation.exposure;
  const payee = state.payees.get(params[paramOfType(operation, "payee") ?? ""] as string);
  // The register may have changed while the outcome was unknown.
  const registered = payee && stillStands(payee, facts?.payee?.details) ? payee.account : undefined;
  const record = facts?.record;
  const isTraced = state.rules >= 2;
  return {
    account,
    amount: times ? (params[amount] as string) : formatMoney(exposureOf(operation, params)!),
    creditor: registered ?? record?.creditor,
    lineage: isTraced && record ? [...(record.lineage ?? []), record.id].join(" ") : undefined,
    money: isTraced && (!record || record.money) ? moneyMovedBy(state, operation) : undefined,
    times: times === undefined ? undefined : Number(params[times]),
  };
}

/** Adds what uploaded files said while the outcome was open, as if they had come after it. */
function withClaims(settled: Execution, claimed: Execution): Execution {
  const {
    fate = settled.fate,
    owed,
    uploadedBy,
    debits,
    paid,
    doubtful,
    disputed,
    missed,
    nameChecks,
  } = claimed;
  const merged = { ...settled, debits, disputed, missed, nameChecks };
  if (!wasNotPaid(settled) && settled.fate !== "returned")
    return { ...merged, fate, owed, uploadedBy, paid, doubtful };
  if (fate === "booked") return { ...merged, owed: undefined };
  // An uploaded return does not undo an uploaded debit.
  return { ...merged, doubtful: fate === "accepted" || debits ? 1 : undefined };
}

/** Called once, when an intent's outcome becomes certain. */
export function rememberExecution(
  history: History,
  state: RealmState,
  proposal: Proposal,
  fate: string | undefined,
): void {
  const execution = executionOf(state, proposal);
  if (!execution) return;
  const { action, facts } = proposal;
  const payee = action.params[paramOfType(operationOf(state, action), "payee") ?? ""] as string | undefined;
  const { account, amount, creditor, lineage, money, times } = execution;
  // A failed refund or repair gives its record back, so it is that record which is acted on again.
  const isRepairable = fate === "failed" ? !facts?.record : fate === "rejected" || fate === "returned";
  const settled = {
    account,
    amount,
    attempts: (facts?.record?.key?.failed ?? 0) + Number(fate !== "failed"),
    cited: facts?.record
      ? facts.record.cited
      : action.numbers && mainCores(action.numbers).slice(0, MAX_CITED),
    creditor,
    fate,
    key: facts?.record?.key?.tag ?? action.key,
    lineage,
    money,
    numbers: fate === "failed" ? (facts?.record?.numbers ?? action.numbers) : undefined,
    owed: isRepairable && !times ? amount : undefined,
    payee: payee ?? facts?.record?.payee?.id,
    times,
  };
  const claimed = state.intents.get(proposal.id)?.claimed && executionIn(history, proposal.id);
  noteExecution(history, proposal.id, claimed ? withClaims(settled, claimed) : settled);
}
