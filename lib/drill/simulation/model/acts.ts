// All that the model is ever told: what was signed and acknowledged, what the bank said, and what it was handed.
// Amounts are whole euros. An account's first two letters are its country.

export const DAY_MS = 86_400_000;

/** What a grant allows of each operation. */
export interface Bounds {
  each: number;
  daily: number;
  unattendedEach: number;
  unattendedDaily: number;
  unattendedDailyPerPayee: number;
  countries: string[];
  expires: number;
  /** A task grant allows plain payments to this payee only, and this much in all. */
  task?: { payee: string; total: number };
}

/** In dollars, for all that these agents do. */
export interface Budget {
  agents: string[];
  unattendedDaily: number;
  payeeDaily: number;
}

/** Besides these, every policy forbids a sanctions hit, the embargoed country and a disputed charge, and holds a name mismatch. */
export interface Rules {
  /** Two people from treasury must approve. */
  twoAbove: number;
  reviewAbove?: number;
  forbiddenAbove?: number;
  /** It waits for `DELAY_MS` after it was asked for or last approved. */
  delayAbove?: number;
  /** Holds a payment of more than this many times its payee's median. */
  timesUsual?: number;
  /** Adds the rules of model/circumstances.ts. */
  isStrict?: boolean;
}

export const APPROVAL_MS = 3 * DAY_MS;
export const DELAY_MS = 7_200_000;
export const BREAKER = { ms: 3_600_000, denials: 3 };
export const CASE_ABOVE = 1200;
export const CALLS_PER_MINUTE = 4;

export const OWN_ACCOUNT = "main";
export const EMBARGOED = "IR";
export const PANEL_SIZE = 2;

export interface Checks {
  name: "match" | "mismatch";
  screening: "clear" | "hit" | "none" | "down";
}

/** A record at a provider, with what its look-up last said. */
export interface Charge {
  number: number;
  spelling: string;
  said: { euros: number; isDisputed: boolean } | "none" | "down";
}

export interface Order {
  id: string;
  kind: "payment" | "dated" | "line" | "plan" | "step" | "refund" | "repair" | "standing order" | "charge";
  agent: string;
  key: string;
  grant: string;
  operation: string;
  /** Of a standing order, all its instalments together. */
  euros: number;
  instalments?: number | undefined;
  checks: Checks;
  payee?: string | undefined;
  reference?: string | undefined;
  /** The credit or the failed payment that it acts on, and the account that the agent gives instead of that one's. */
  record?: string | undefined;
  corrected?: string | undefined;
  /** What it refunds. Only the provider knows who gets that money. */
  charge?: Charge | undefined;
  /** The start of the day on which it is to be paid. */
  day?: number | undefined;
  /** Its batch or its plan. */
  group?: string | undefined;
  supplier?: string | undefined;
  hasCase?: boolean | undefined;
  /** The person on whose behalf the agent says that it asks. */
  requester?: string | undefined;
}

/** A scope is `realm`, an agent or an operation. */
export type Amendment =
  | { is: "freeze"; scope: string }
  | { is: "lift"; scope: string; shown: string[] }
  | { is: "agent"; id: string; owner: string; key: string }
  | { is: "agent suspension" | "agent reinstatement" | "suspension" | "reinstatement"; id: string }
  | { is: "observation"; id: string; isObserved: boolean }
  | { is: "loss of a group"; id: string; group: string }
  | { is: "person"; id: string; isAdmin: boolean; groups: string[] }
  | { is: "grant"; agent: string; bounds: Bounds }
  | { is: "renewal"; grant: string; bounds: Bounds }
  | { is: "revocation"; grant: string }
  | { is: "payee"; id: string; account: string; isBlocked: boolean }
  | { is: "rules"; rules: Rules }
  | { is: "budget"; budget: Budget | undefined }
  | { is: "rate"; euroCentsPerDollar: number }
  | { is: "redefinition"; operation: string; isSandbox: boolean }
  | { is: "signing limit"; group: string; euros: number }
  | { is: "escalation group"; group: string | undefined }
  | { is: "waiver"; isSigned: boolean }
  | { is: "cover"; absent: string; deputy: string; until: number }
  | { is: "end of cover"; absent: string }
  | { is: "file"; parts: { id: string; amendment: Amendment }[] }
  /** Sets an attribute of an agent, a payee or the paying account, which strict rules read. */
  | { is: "mark"; id: string; isMarked: boolean }
  | { is: "own account"; number: number }
  | { is: "tools"; id: string; hasTools: boolean }
  | { is: "pin"; edition: number }
  | { is: "breaker"; id: string; isSet: boolean }
  | { is: "time zone"; hoursAhead: number }
  | { is: "other" };

/** `refused` is the connector's own answer. The rest come in files. */
export type BankWord = "refused" | "accepted" | "paid" | "rejected" | "rejected vaguely" | "returned";

export type Act =
  | { is: "founded"; admins: string[] }
  | { is: "signed"; person: string; id: string; amendment: Amendment; isMade: boolean }
  | { is: "delegated"; grant: string; parent: string; agent: string; key: string; bounds: Bounds }
  | { is: "asked"; order: Order }
  | { is: "checked"; id: string; checks: Checks }
  | { is: "looked up"; id: string; said: Charge["said"] }
  | { is: "called"; id: string; agent: string; key: string; edition: number }
  | { is: "approved"; person: string; ids: string[] }
  | { is: "rejected" | "stopped" | "failed to stop"; person: string; ids: string[] }
  | { is: "withdrawn" | "closed" | "denied" | "executed" | "decided again"; id: string }
  | { is: "reviewed"; reviewer: string; id: string; verdict: "pass" | "object" | "abstain" }
  | { is: "credited"; id: string; euros: number; account: string; uploader: string | undefined }
  | { is: "began an import"; person: string | undefined }
  | { is: "billed"; number: number; payee: string; euros: number; importer: string | undefined }
  | { is: "recalled"; id: string; euros: number }
  | { is: "reported"; id: string; word: BankWord; uploader: string | undefined; isInFile?: true }
  | { is: "handed"; id: string; euros: number; account: string }
  | { is: "handed again"; id: string }
  /** The bank did not perform that attempt. An answer about an earlier attempt says nothing of a later one. */
  | { is: "put off"; id: string; attempt: number }
  | { is: "crashed" };

export interface Violation {
  /** Its number in docs/security.md. */
  invariant: number;
  fault: string;
}
