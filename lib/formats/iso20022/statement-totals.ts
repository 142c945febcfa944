import { formatMoney, type Money } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import { childrenNamed, codeAt, find, textAt, type Element } from "./element";
import { amountIn, dayIn, plainDecimal } from "./fields";

function balanceOf(statement: Element, ...types: string[]): Element | undefined {
  return childrenNamed(statement, "Bal").find((balance) =>
    types.includes(codeAt(balance, "Tp", "CdOrPrtry") ?? ""),
  );
}

function signedAmountOf(balance: Element | undefined): Money | undefined {
  const amount = amountIn(find(balance, "Amt"));
  if (typeof amount === "string") return undefined;
  return textAt(balance, "CdtDbtInd") === "DBIT" ? { ...amount, minor: -amount.minor } : amount;
}

/**
 * Holds a statement's entries against its own summary and balances. A difference may mean that entries were
 * left out, but banks also get these wrong, so it is a warning and the entries that are there still count.
 */
export class StatementTotals {
  private count = 0;
  private readonly netByCurrency = new Map<string, bigint>();
  private readonly days = new Set<string>();

  add({ minor, currency }: Money, direction: string, isBooked: boolean, bookedOn: string | undefined): void {
    this.count += 1;
    if (!isBooked) return;
    const net = this.netByCurrency.get(currency) ?? 0n;
    this.netByCurrency.set(currency, direction === "CRDT" ? net + minor : net - minor);
    if (bookedOn) this.days.add(bookedOn);
  }

  check(statement: Element, findings: FileProblems): void {
    const which = `The statement at line ${statement.line}`;
    const declared = textAt(statement, "TxsSummry", "TtlNtries", "NbOfNtries");
    if (declared && plainDecimal(declared) !== String(this.count)) {
      const sentence = `gives its number of entries as ${quoted(declared)}, but it holds ${this.count}`;
      findings.warn("summary_mismatch", `${which} ${sentence}`);
    }
    const opening = signedAmountOf(balanceOf(statement, "OPBD", "PRCD"));
    const closing = signedAmountOf(balanceOf(statement, "CLBD"));
    if (!opening || opening.currency !== closing?.currency) return;
    const reached = { ...opening, minor: opening.minor + (this.netByCurrency.get(opening.currency) ?? 0n) };
    if (reached.minor === closing.minor) return;
    const sentence = `closes at ${formatMoney(closing)}, but its entries lead to ${formatMoney(reached)}`;
    findings.warn("balance_mismatch", `${which} ${sentence}`);
  }

  period(statement: Element): { from?: string; to?: string } {
    const days = [...this.days].sort();
    const closedOn = dayIn(find(balanceOf(statement, "CLBD"), "Dt"));
    const to = dayIn(find(statement, "FrToDt", "ToDtTm")) ?? closedOn ?? days.at(-1);
    return { from: dayIn(find(statement, "FrToDt", "FrDtTm")) ?? days[0] ?? to, to };
  }
}
