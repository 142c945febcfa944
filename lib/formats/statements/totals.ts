import { formatMoney, type Money } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import { plainDecimal } from "../iso20022/fields";
import type { Statement, StatementEnd } from "./entry";

/** What a statement says of itself. */
export interface Declared {
  line: number;
  count?: string | undefined;
  opening?: Money | undefined;
  closing?: Money | undefined;
  from?: string | undefined;
  to?: string | undefined;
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

  private check({ line, count, opening, closing }: Declared, findings: FileProblems): void {
    const which = `The statement at line ${line}`;
    if (count && plainDecimal(count) !== String(this.count)) {
      const sentence = `gives its number of entries as ${quoted(count)}, but it holds ${this.count}`;
      findings.warn("summary_mismatch", `${which} ${sentence}`);
    }
    if (!opening || opening.currency !== closing?.currency) return;
    const reached = { ...opening, minor: opening.minor + (this.netByCurrency.get(opening.currency) ?? 0n) };
    if (reached.minor === closing.minor) return;
    const sentence = `closes at ${formatMoney(closing)}, but its entries lead to ${formatMoney(reached)}`;
    findings.warn("balance_mismatch", `${which} ${sentence}`);
  }

  end(statement: Statement, declared: Declared, findings: FileProblems): StatementEnd {
    if (!statement.account.iban && !statement.account.number)
      findings.problem(
        "no_account",
        `Line ${declared.line}: the statement names no account before its entries`,
      );
    this.check(declared, findings);
    const days = [...this.days].sort();
    const { to = days.at(-1), from = days[0] ?? to, opening, closing } = declared;
    return {
      type: "statement",
      statement,
      from,
      to,
      opening: opening && formatMoney(opening),
      closing: closing && formatMoney(closing),
    };
  }
}
