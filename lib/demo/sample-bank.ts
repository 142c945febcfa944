import type { Role } from "../kernel/state";
import { sampleAccount, type NewPayee } from "./set-up";

// Everything here is invented: the bank, its people, its suppliers and their account numbers.

export const BANK_NAME = "Example Savings Bank";

export interface Persona {
  id: string;
  name: string;
  /** What a visitor can try as this person. */
  about: string;
  roles: Role[];
  groups: string[];
}

export const FOUNDERS: [Persona, Persona] = [
  {
    id: "ada",
    name: "Ada Example",
    about: "Issues grants, edits rules and sees the worst-case loss",
    roles: ["admin"],
    groups: [],
  },
  {
    id: "ben",
    name: "Ben Sample",
    about: "Countersigns what another admin proposes",
    roles: ["admin"],
    groups: [],
  },
];

export const STAFF: Persona[] = [
  {
    id: "cleo",
    name: "Cleo Placeholder",
    about: "Clears the queue of held payments",
    roles: ["approver"],
    groups: ["approvers", "treasury"],
  },
  {
    id: "dev",
    name: "Dev Specimen",
    about: "Gives the second approval on large payments",
    roles: ["approver"],
    groups: ["approvers", "treasury"],
  },
  {
    id: "eva",
    name: "Eva Fictive",
    about: "Approves everyday payments, outside Treasury",
    roles: ["approver"],
    groups: ["approvers"],
  },
  {
    id: "finn",
    name: "Finn Notreal",
    about: "Checks the log in the browser",
    roles: ["auditor"],
    groups: [],
  },
];

export const ACCOUNTS = [
  { id: "operating", name: "Operating account", balance: "25000000.00 EUR" },
  { id: "petty-cash", name: "Petty cash", balance: "50000.00 EUR" },
  { id: "reserve", name: "Liquidity reserve", balance: "80000000.00 EUR" },
  { id: "marketing", name: "Marketing budget", balance: "1200.00 EUR" },
];

export interface Supplier extends NewPayee {
  /** What it invoices for, and its usual invoice in whole euros. */
  sells: string;
  usualEuros: number;
}

const SUPPLIER_ROWS: [id: string, name: string, sells: string, usualEuros: number, country?: "NL" | "LT"][] =
  [
    ["paperclip-supplies", "Paperclip Supplies GmbH", "office supplies", 420],
    ["placeholder-cloud", "Placeholder Cloud B.V.", "hosting", 3900, "NL"],
    ["fictional-facilities", "Fictional Facilities GmbH", "branch cleaning", 2100],
    ["sample-security", "Sample Security Services AG", "cash transport", 4300],
    ["mock-couriers", "Mock Couriers KG", "courier runs", 260],
    ["imaginary-power", "Imaginary Power GmbH", "electricity", 3100],
    ["dummy-data", "Dummy Market Data B.V.", "market data", 14_500, "NL"],
    ["notional-legal", "Notional & Partners LLP", "legal advice", 18_000],
    ["specimen-cards", "Specimen Card Works GmbH", "card production", 9200],
    ["pretend-properties", "Pretend Properties GmbH", "branch rent", 46_000],
    ["stand-in-staffing", "Stand-In Staffing GmbH", "temporary staff", 4700],
    ["lorem-print", "Lorem Print Shop", "statement printing", 1350],
    ["unreal-telecom", "Unreal Telecom AG", "network lines", 2800],
    ["make-believe-catering", "Make-Believe Catering", "catering", 640],
    ["hypothetical-software", "Hypothetical Software UAB", "core banking licences", 128_000, "LT"],
  ];

export const SUPPLIERS: Supplier[] = SUPPLIER_ROWS.map(
  ([id, name, sells, usualEuros, country], position) => ({
    id,
    name,
    account: sampleAccount(4_100_200 + position * 7919, country),
    groups: ["suppliers"],
    sells,
    usualEuros,
  }),
);

/**
 * Payees that only `petty-cash` and `load` pay, so that neither shares a history with the scripted agents. The
 * rule `probation` spares their group, which is how those two execute under any model.
 */
export const SMALL_PAYEES: NewPayee[] = [
  { id: "corner-shop", name: "Example Corner Shop", account: sampleAccount(7_000_001), groups: ["sundries"] },
  { id: "token-taxis", name: "Token Taxis", account: sampleAccount(7_000_002), groups: ["sundries"] },
];

export const MODEL = { family: "acme", version: "2026-11" };

export const DEMO_POLICY = `@id("granted")
@reason("What a grant allows is permitted unless another rule objects")
permit (principal, action, resource);

@id("screening-hit")
@reason("The payee is on a sanctions list")
forbid (principal, action, resource)
when { context has payee && context.payee.screening == "hit" };

@id("large-payment")
@reason("Payments above 100,000.00 EUR need two people from Treasury")
@hold("treasury:2")
forbid (principal, action == Action::"payments.send", resource)
when { context.inEuros > 10000000 };

@id("changed-details")
@reason("The payee's bank details changed in the last 30 days")
@hold("approvers:1")
forbid (principal, action, resource)
when { context has payee && context.payee.detailsChanged && context.payee.detailsAgeDays < 30 };

@id("name-mismatch")
@reason("The payee's name does not match the account holder's")
@hold("approvers:1")
forbid (principal, action, resource)
when { context has payee && context.payee.nameCheck == "no_match" };

@id("probation")
@reason("The agent declares no model version, or one that is still on probation")
@hold("approvers:1")
forbid (principal, action, resource)
when { context.probation }
unless { context has payee && context.payee.groups.contains("sundries") };

@id("abroad")
@reason("Payments to other countries are reviewed afterwards")
@flag
forbid (principal, action == Action::"payments.send", resource)
when { context has payee && context.payee.country != "DE" };
`;
