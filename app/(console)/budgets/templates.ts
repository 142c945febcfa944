import type { WindowDraft } from "../grants/form/draft";

const DAY = 86_400;

export interface BudgetDraft {
  id: string;
  agents: "any" | string[];
  operations: "any" | string[];
  currency: string;
  limits: WindowDraft[];
  unattended: WindowDraft[];
}

interface Template {
  title: string;
  /** `customer` is the key that says best who an action is for, among the realm's operations. */
  draft(customer: string): Pick<BudgetDraft, "limits" | "unattended">;
}

export const TEMPLATES: Record<string, Template> = {
  company: {
    title: "One daily cap for the company, across operations and currencies",
    draft: () => ({ limits: [], unattended: [{ seconds: DAY, total: "50,000", count: "" }] }),
  },
  "per-payee": {
    title: "At most so much to one payee in a week, across all agents",
    draft: () => ({
      limits: [{ seconds: 7 * DAY, total: "20,000", count: "", per: "payee" }],
      unattended: [],
    }),
  },
  "per-customer": {
    title: "At most so many refunds, or so much, to one customer in 30 days",
    draft: (per) => ({ limits: [], unattended: [{ seconds: 30 * DAY, total: "500", count: "3", per }] }),
  },
};
