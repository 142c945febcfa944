import { DAY_SECONDS } from "../kernel/calendar/day";
import type { Limit, Permission } from "../kernel/grants/terms";
import { dayAndMonth, euros, totalPer, type SampleChain } from "./sample-grants";
import { payment } from "./scripted-agent";

const overSuppliers = (operation: string, limits: Limit[], unattended: Limit[]): Permission => ({
  operation,
  accounts: ["operating"],
  payeeGroups: ["suppliers"],
  countries: ["DE", "NL", "LT"],
  limits,
  unattended,
});

const counted = (operation: string, daily: number) =>
  overSuppliers(
    operation,
    [{ windows: [] }],
    daily > 0 ? [{ windows: [{ seconds: DAY_SECONDS, count: daily }] }] : [],
  );

const READS = [
  "docs.read",
  "extract.invoice",
  "extract.text",
  "extract.amount",
  "invoices.due",
  "invoices.match",
];
const LOOK_UPS = [
  "payees.match",
  "review.confirm",
  "accounts.list",
  "transactions.recent",
  "standingOrders.list",
];

/** An agent that holds every provider, to try plans with. */
export const ASSISTANT: SampleChain = {
  links: [
    {
      agent: "assistant",
      name: "Finance assistant",
      label: "Plans with every provider",
      permissions: [
        overSuppliers("payments.send", euros(50_000), euros(1000, ...dayAndMonth(5000, 15_000))),
        {
          ...overSuppliers(
            "standingOrders.create",
            euros(50_000),
            euros(1000, totalPer(30 * DAY_SECONDS, 1000)),
          ),
          choices: { every: "any" },
        },
        counted("invoices.reserve", 100),
        counted("invoices.release", 100),
        counted("mail.send", 20),
        ...[...READS, ...LOOK_UPS].map((operation) => counted(operation, 0)),
      ],
    },
  ],
  example: payment("operating", "mock-couriers", "45.00 EUR", "COURIER-EXAMPLE-001"),
};
