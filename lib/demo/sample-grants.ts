import type { Action } from "../kernel/catalogue/action";
import type { Limit, LimitWindow, Permission, Terms } from "../kernel/grants/terms";
import { payment } from "./scripted-agent";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** One link of a sample chain. The last link's agent gets an agent file. */
interface Link {
  agent: string;
  name: string;
  label: string;
  permissions: Permission[];
}

export interface SampleChain {
  links: Link[];
  /** An action that executes unattended. */
  example: Action;
}

export const euros = (each: number, ...windows: LimitWindow[]): Limit[] => [
  { currency: "EUR", each: `${each}.00 EUR`, windows },
];
export const totalPer = (seconds: number, total: number): LimitWindow => ({
  seconds,
  total: `${total}.00 EUR`,
});

/** A daily total, and a monthly one far below thirty of those. */
export const dayAndMonth = (daily: number, monthly: number): LimitWindow[] => [
  totalPer(DAY, daily),
  totalPer(30 * DAY, monthly),
];

const paying = (accounts: string[], group: string, limits: Limit[], unattended: Limit[]): Permission => ({
  operation: "payments.send",
  accounts,
  payeeGroups: [group],
  countries: ["DE", "NL", "LT"],
  limits,
  unattended,
});

const payingSuppliers = (limits: Limit[], unattended: Limit[]) =>
  paying(["operating", "marketing"], "suppliers", limits, unattended);

/** What a plan needs to find out which invoices to pay. */
const READING_INVOICES = ["docs.read", "extract.invoice", "invoices.match", "invoices.due"].map(
  (operation): Permission => ({
    operation,
    accounts: ["operating", "marketing"],
    payeeGroups: ["suppliers"],
    countries: ["DE", "NL", "LT"],
    limits: [{ windows: [] }],
    unattended: [],
  }),
);

export const PAYABLES: SampleChain = {
  links: [
    {
      agent: "finance",
      name: "Finance coordinator",
      label: "Finance: supplier spend",
      permissions: [
        payingSuppliers(
          euros(1_000_000, totalPer(DAY, 2_000_000)),
          euros(10_000, ...dayAndMonth(90_000, 450_000)),
        ),
        ...READING_INVOICES,
      ],
    },
    {
      agent: "procurement",
      name: "Procurement planner",
      label: "Procurement: approved suppliers",
      permissions: [
        payingSuppliers(
          euros(500_000, totalPer(DAY, 1_500_000)),
          euros(7500, ...dayAndMonth(80_000, 425_000)),
        ),
        ...READING_INVOICES,
      ],
    },
    {
      agent: "payables",
      name: "Accounts payable",
      label: "Payables: supplier invoices",
      permissions: [
        payingSuppliers(
          euros(250_000, totalPer(DAY, 1_000_000)),
          euros(5000, ...dayAndMonth(75_000, 400_000)),
        ),
        ...READING_INVOICES,
      ],
    },
  ],
  example: payment("operating", "paperclip-supplies", "125.00 EUR", "INV-EXAMPLE-001"),
};

export const PETTY_CASH: SampleChain = {
  links: [
    {
      agent: "petty-cash",
      name: "Petty cash",
      label: "Petty cash: sundries",
      permissions: [paying(["petty-cash"], "sundries", euros(500), euros(100, { seconds: HOUR, count: 10 }))],
    },
  ],
  example: payment("petty-cash", "corner-shop", "80.00 EUR", "RECEIPT-EXAMPLE-001"),
};

const unreachable = euros(100_000, { seconds: 1, count: 1_000_000 });

export const LOAD: SampleChain = {
  links: ["load-root", "load-branch", "load"].map((agent, position) => ({
    agent,
    name: `Load test, link ${position + 1}`,
    label: `Load test, link ${position + 1}`,
    permissions: [paying(["load"], "sundries", unreachable, unreachable)],
  })),
  example: payment("load", "token-taxis", "1.00 EUR", "LOAD-EXAMPLE-001"),
};

/** Valid from a little before the sample history starts, until a year after today. */
export function termsOf({ label, permissions }: Link, linksBelow: number, today: number): Terms {
  return {
    label,
    notBefore: today - 32 * DAY * 1000,
    expires: today + 366 * DAY * 1000,
    depth: linksBelow + 1,
    permissions,
  };
}
