import type { Budget } from "../../kernel/budgets/budget";
import type { Grant } from "../../kernel/grants/grant";
import { LIMIT_KINDS, type LimitKind } from "../../kernel/grants/limits";
import type { Limit, LimitWindow } from "../../kernel/grants/terms";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney, money } from "../../kernel/money/money";
import { describeKey, describeSeconds } from "../intents/explain";

// Each way to halve one figure of a grant or a budget, with the words for that figure.

const KINDS: Record<LimitKind, string> = { limits: "hard", unattended: "unattended" };
const half = (amount: string) => formatMoney({ ...money(amount), minor: (money(amount).minor + 1n) / 2n });

function halvedWindows(windows: LimitWindow[]) {
  return windows.flatMap((window, place) => {
    const { seconds, count, total, per } = window;
    const period = `${per ? `${describeKey(per)} ` : ""}${seconds ? `in any ${describeSeconds(seconds)}` : "in all"}`;
    const trial = (figure: string, less: Partial<LimitWindow>) => ({
      what: `${figure} ${period}`,
      windows: windows.with(place, { ...window, ...less }),
    });
    return [
      ...(total ? [trial(displayMoney(total), { total: half(total) })] : []),
      ...(count ? [trial(`${count} actions`, { count: Math.ceil(count / 2) })] : []),
    ];
  });
}

const halvedLimits = (limit: Limit) => [
  ...halvedWindows(limit.windows).map(({ what, windows }) => ({ what, less: { ...limit, windows } })),
  ...(limit.each
    ? [{ what: `${displayMoney(limit.each)} an action`, less: { ...limit, each: half(limit.each) } }]
    : []),
];

export function* halvingsOfGrant(grant: Grant, currency: string) {
  const { terms } = grant;
  for (const [position, permission] of terms.permissions.entries()) {
    for (const kind of LIMIT_KINDS.toReversed()) {
      const place = permission[kind].findIndex((limit) => limit.currency === currency);
      for (const { what, less } of place < 0 ? [] : halvedLimits(permission[kind][place]!)) {
        const permissions = terms.permissions.with(position, {
          ...permission,
          [kind]: permission[kind].with(place, less),
        });
        const text = `its ${KINDS[kind]} limit of ${what} for ${permission.operation}`;
        yield { text, halved: { ...grant, terms: { ...terms, permissions } } };
      }
    }
  }
}

export const halvingsOfBudget = (budget: Budget) =>
  LIMIT_KINDS.flatMap((kind) =>
    halvedWindows(budget[kind].filter(({ per }) => !per)).map(({ what, windows }) => ({
      text: `the ${KINDS[kind]} ${what} of the budget ${budget.id}`,
      halved: { ...budget, [kind]: windows },
    })),
  );
