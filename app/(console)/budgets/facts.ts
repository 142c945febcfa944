import type { BudgetTerms } from "@/lib/kernel/budgets/budget";
import type { RateTable } from "@/lib/kernel/money/rates";
import { windowLine } from "../grants/wording";

export const rateFacts = ({ base, rates }: RateTable) => ({
  "Base currency": base,
  ...Object.fromEntries(Object.entries(rates).map(([code, rate]) => [`1 ${code}`, `${rate} ${base}`])),
});

export const budgetFacts = ({ agents, operations, limits, unattended }: BudgetTerms) => ({
  Agents: agents?.join(", ") ?? "All",
  Operations: operations?.join(", ") ?? "All that move money",
  "Held beyond": unattended.map((window) => windowLine(window)).join("; "),
  "Denied beyond": limits.map((window) => windowLine(window)).join("; "),
});
