import type { History } from "../history";
import { money } from "../money/money";
import type { RealmState } from "../state";
import type { BankLine } from "./bank-line";
import type { Expectation } from "./expectation";

const monthKey = ({ id }: Expectation, { day }: BankLine) => `expected ${id} ${day.slice(0, 7)}`;

/** The expectations that describe a debit, whatever is left of their monthly totals. */
function describing(state: RealmState, account: string, line: BankLine): Expectation[] {
  if (line.direction !== "DBIT" || state.expectations.size === 0) return [];
  const { minor, currency } = money(line.amount);
  const spelt = (code: string | undefined) => (state.rules < 2 ? `${code}/` : `${code}/`.toUpperCase());
  return [...state.expectations.values()].filter(({ code, payee, ...expected }) => {
    const each = money(expected.each);
    const registered = state.payees.get(payee ?? "");
    return (
      expected.account === account &&
      each.currency === currency &&
      minor <= each.minor &&
      (!code || spelt(line.code).startsWith(spelt(code))) &&
      (!payee || (registered?.blocked === false && registered.account === line.counterparty))
    );
  });
}

export function expectedReads(state: RealmState, account: string, line: BankLine): string[] {
  return describing(state, account, line).map((expectation) => monthKey(expectation, line));
}

/** The id of the first expectation with room for the debit, which is then counted against it. */
export function expectedBy(state: RealmState, account: string, line: BankLine, history: History) {
  for (const expectation of describing(state, account, line)) {
    const key = monthKey(expectation, line);
    const usedMinor = BigInt(history.get(key)?.usedMinor ?? 0) + money(line.amount).minor;
    if (usedMinor > money(expectation.monthly).minor) continue;
    history.set(key, { usedMinor: String(usedMinor) });
    return expectation.id;
  }
  return undefined;
}
