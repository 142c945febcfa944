import type { History } from "../history";
import { formatMoney, money } from "../money/money";
import type { RealmState } from "../state";
import type { BankFileInfo, MatchResult } from "./bank-file";
import { lineIdOf, type BankLine } from "./bank-line";
import { bookingReads, isNew, noteIfTotal, takeFromTotal } from "./booking";
import {
  executionIn,
  executionKey,
  executionNamed,
  noteExecution,
  wasNotPaid,
  type Execution,
} from "./executions";
import { expectedBy, expectedReads } from "./expected";
import type { MatchOutcome } from "./outcome";
import { moneyInFiles } from "./play-money";

type Statement = BankFileInfo & { account: string };

/** Counts reversals whose credit has not been seen: a notification can arrive before the statement. */
const reversalKey = (account: string, { counterparty, amount }: BankLine) =>
  `reversal ${account} ${counterparty} ${amount}`;

/** The history that judging a line reads. */
export function lineReads(state: RealmState, account: string, line: BankLine): string[] {
  const { intent, reverses, counterparty, direction, isReturn } = line;
  const isOfCredit = direction === "CRDT" ? !isReturn : isReturn;
  return [
    ...bookingReads(line),
    ...[intent, reverses].flatMap((id) => (id ? executionKey(id) : [])),
    ...(counterparty && isOfCredit ? [reversalKey(account, line)] : []),
    ...expectedReads(state, account, line),
  ];
}

const currencyOf = (amount: string) => amount.slice(-3);

function debitOutcome(line: BankLine, execution: Execution, state: RealmState): MatchOutcome {
  const { creditor, times = 1, debits = 0 } = execution;
  if (debits >= times) return "debited_twice";
  if (creditor && line.counterparty && creditor !== line.counterparty) return "account_differs";
  if (wasNotPaid(execution)) return "debited_after_failure";
  const stopped = state.standingOrders.get(line.intent!)?.stopped;
  if (stopped && Date.parse(line.day) > stopped.time) return "debited_after_stop";
  const isConverted = currencyOf(line.amount) !== currencyOf(execution.amount);
  return (isConverted ? line.instructed : line.amount) === execution.amount ? "matched" : "amount_differs";
}

function judgeDebit(line: BankLine, execution: Execution, history: History, state: RealmState): MatchResult {
  const outcome = debitOutcome(line, execution, state);
  const debits = (execution.debits ?? 0) + 1;
  // Files arrive in any order, so a first debit may follow its own return.
  const isReturned = execution.fate === "returned" && debits === 1;
  const paid = { fate: "booked", owed: undefined, uploadedBy: undefined, doubtful: undefined };
  noteExecution(history, line.intent!, { ...execution, debits, ...(!isReturned && paid) });
  return {
    outcome,
    authorized: execution.amount === line.amount ? undefined : execution.amount,
    settlement: isReturned ? undefined : "booked",
    found: (execution.missed && debits === 1) || undefined,
  };
}

function judgeReturn(
  line: BankLine,
  execution: Execution,
  { uploadedBy }: BankFileInfo,
  history: History,
): MatchResult {
  const authorized = execution.amount === line.amount ? undefined : execution.amount;
  // One instalment of a standing order, or one of two debits, coming back leaves something paid.
  const isWhole = !execution.times && (execution.debits ?? 0) <= 1;
  if (!isWhole || execution.fate === "returned" || execution.fate === "failed")
    return { outcome: "returned", authorized };
  const [back, sent] = [money(line.amount), money(execution.amount)];
  const smaller = back.minor < sent.minor ? line.amount : execution.amount;
  const owed =
    back.currency === sent.currency
      ? smaller
      : line.instructed === execution.amount
        ? execution.amount
        : undefined;
  // If the bank has had two copies, the one that came back may not be the only one that it paid.
  const doubtful = line.isOfCopy || execution.disputed ? 1 : undefined;
  noteExecution(history, line.intent!, { ...execution, fate: "returned", owed, uploadedBy, doubtful });
  return { outcome: "returned", authorized, settlement: "returned" };
}

/** A credit whose payer is known becomes a record that can be refunded. */
function judgeCredit(
  line: BankLine,
  { account, uploadedBy }: Statement,
  history: History,
  state: RealmState,
): MatchResult {
  const { amount, counterparty: creditor } = line;
  if (!creditor) return { outcome: "credit" };
  const { count = 0, day = "" } = history.get(reversalKey(account, line)) ?? {};
  const isReversed = Number(count) > 0 && line.day <= day;
  if (isReversed) history.set(reversalKey(account, line), { count: Number(count) - 1, day });
  const standing = isReversed ? { fate: "reversed" } : { fate: "received", owed: amount };
  const kind = state.rules >= 2 ? moneyInFiles(state) : undefined;
  noteExecution(history, lineIdOf(line), { account, amount, creditor, uploadedBy, money: kind, ...standing });
  return { outcome: "credit" };
}

/** The payer has the money back, so a refund would pay them twice. */
function judgeReversal(line: BankLine, { account }: Statement, history: History): MatchResult {
  const credit = line.reverses === undefined ? undefined : executionIn(history, line.reverses);
  const isFound = credit?.fate === "received" && credit.account === account;
  if (isFound) {
    const { minor, currency } = money(credit.owed!);
    const left = minor - money(line.amount).minor;
    const standing =
      left > 0n ? { owed: formatMoney({ minor: left, currency }) } : { fate: "reversed", owed: undefined };
    noteExecution(history, line.reverses!, { ...credit, ...standing });
  }
  // What looks like part of one credit may be the whole of another that has not been seen yet.
  if (line.counterparty && !(isFound && credit.amount === line.amount)) {
    const { count = 0, day = "" } = history.get(reversalKey(account, line)) ?? {};
    history.set(reversalKey(account, line), {
      count: Number(count) + 1,
      day: line.day > day ? line.day : day,
    });
  }
  return { outcome: "reversed" };
}

function judgeTransaction(
  line: BankLine,
  statement: Statement,
  history: History,
  state: RealmState,
): MatchResult {
  const execution = line.intent === undefined ? undefined : executionNamed(history, state, line.intent);
  const isOwn = execution?.account === statement.account;
  if (line.direction === "CRDT") {
    if (!line.isReturn) return judgeCredit(line, statement, history, state);
    return isOwn ? judgeReturn(line, execution, statement, history) : { outcome: "returned" };
  }
  if (execution) return isOwn ? judgeDebit(line, execution, history, state) : { outcome: "account_differs" };
  if (line.batchTotal) return { outcome: "amount_differs", authorized: line.batchTotal };
  if (line.isReturn) return judgeReversal(line, statement, history);
  const rule = expectedBy(state, statement.account, line, history);
  return rule ? { outcome: "expected", rule } : { outcome: "no_authority" };
}

/** Holds one line of a statement against what the log authorized. */
export function judgeLine(
  line: BankLine,
  statement: Statement,
  history: History,
  state: RealmState,
): MatchResult {
  if (line.detailOf) {
    const rest = takeFromTotal(line, line.detailOf, history);
    return rest ? { ...judgeTransaction(line, statement, history, state), rest } : {};
  }
  if (!isNew(line, history)) return {};
  const verdict = judgeTransaction(line, statement, history, state);
  if (state.rules >= 2) noteIfTotal(line, verdict, history);
  return verdict;
}
