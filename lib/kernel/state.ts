import type { Breaker } from "./agents/breaker-terms";
import type { RecentDenials } from "./agents/denials";
import type { DeputyAssignment } from "./approvals/state";
import { NONE_DECLARED, type AttributeValues, type Declared } from "./attributes/declared";
import type { Expectation } from "./bank/expectation";
import type { Intake, OpenBatch } from "./batches/state";
import type { Budget } from "./budgets/budget";
import { UTC_CALENDAR, type RealmCalendar } from "./calendar/realm-calendar";
import type { Detailed } from "./catalogue/amended-details";
import type { ConnectorSettings } from "./catalogue/connector";
import type { Operation } from "./catalogue/operation";
import type { EnrolledKey, PublicKey } from "./crypto/public-key";
import { emptyEvidence, type Evidence } from "./evidence/state";
import type { Grant } from "./grants/grant";
import type { Meter } from "./grants/meter";
import type { OpenIntent } from "./intents/open-intent";
import { DEFAULT_WEIGHTS, type Weights } from "./intents/risk-score";
import type { Rates } from "./money/rates";
import type { Observation } from "./observing/state";
import { emptyOversight, type Oversight } from "./oversight/state";
import type { CheckService } from "./payees/check-service";
import type { PayeeTerms } from "./payees/payee-terms";
import type { Library } from "./plans/language/surface";
import type { OpenPlan } from "./plans/open-plan";
import type { PolicyCase } from "./policy/cases";
import { DEFAULT_SETTINGS, type Settings } from "./settings/settings";
import type { PersonKey } from "./signing/signature";
import type { StandingOrder } from "./standing-orders/standing-order";
import type { RulesPeriod } from "./versions/version";

export const ROLES = ["admin", "approver", "auditor"] as const;
export type Role = (typeof ROLES)[number];

export interface Person {
  id: string;
  /** The digest of the attachment that holds their name. */
  profile: string;
  roles: Role[];
  groups: string[];
  /** By thumbprint. */
  keys: Map<string, PersonKey>;
  suspended: boolean;
  /** Why, if whoever suspended them said. */
  suspendedFor?: string | undefined;
  /** Sessions and votes from before this time are void: they were suspended or lost a key then. */
  trustedSince: number;
}

export interface Group {
  id: string;
  name: string;
  /** The largest amount in each currency that a member may approve. */
  signingLimits: "any" | string[];
}

export interface Agent {
  id: string;
  key: PublicKey;
  kid: string;
  /** The enrolled agent: itself, or the one that a sub-agent descends from. Its suspension and its owner count for both. */
  root: string;
  name: string;
  owner: string;
  /** The model versions that are past probation, as `family@version`. */
  models: string[];
  attributes?: AttributeValues | undefined;
  breaker?: Breaker | undefined;
  /** The times of what has counted against its breaker. */
  strikes?: { denials?: number[]; rejections?: number[] } | undefined;
  /** The MCP connectors whose pass-through tools it gets. */
  tools?: string[] | undefined;
  /** The people who have signed with its present key, or a sub-agent's, to supply a payment run. */
  keyHolders?: string[] | undefined;
  suspended: boolean;
  /** Why, if whoever suspended it said. */
  suspendedFor?: string | undefined;
}

interface Account extends Detailed {
  id: string;
  /** The digest of the attachment that holds its name and number. */
  details: string;
  currency: string;
  attributes?: AttributeValues | undefined;
}

export interface Payee extends PayeeTerms, Detailed {
  /** When the present account number was registered, and whether it replaced another. */
  accountSince: number;
  accountChanged: boolean;
  changedBy: string[];
}

export interface OperationVersion {
  definition: Operation;
  version: number;
  /** What the totals of the records that it looks up are kept under. */
  recordPlace?: string | undefined;
}

interface Policy {
  /** The index of the entry that published it. */
  version: number;
  text: string;
  weights: Weights;
  /** Examples that the rules had to decide as expected before they could be published. */
  cases?: PolicyCase[] | undefined;
}

export interface Freeze {
  /** Absent when a breaker tripped, or fewer than two admins were left. */
  by: string | undefined;
  time: number;
  reason: string | undefined;
}

/** Who put a change before the admins without being able to sign it. A `key` is one of the realm's `drafters`. */
export interface Author {
  of: "operator" | "key" | "agent" | "directory";
  id: string;
}

/** A change that waits for a signature. Only the rules know its shape: read it through `pendingChanges`. */
export interface StoredChange {
  /** The digest of the change. */
  id: string;
  change: unknown;
  /** Its first signer. A draft has none yet. */
  proposer: string | undefined;
  author?: Author | undefined;
  topic?: string | undefined;
  replaces: number;
  /** The entry that proposed it, which carries its attachments. */
  index: number;
  time: number;
}

/** Everything that bears on authority. It is plain data and changes only by `apply`. */
export interface RealmState {
  /** The last entry that may have changed anything beyond one intent. */
  changedAt: number;
  /** The number of entries applied, and the time of the last. */
  size: number;
  time: number;
  /** The version of the rules in force, and each version that has been. */
  rules: number;
  rulesPeriods: RulesPeriod[];
  /** Undefined until the first entry. */
  identity:
    | { origin: string; name: string; genesis: string; recoveryKey: PublicKey; foundingLogKey: PublicKey }
    | undefined;
  /** The keys whose checkpoint signatures count, oldest first. */
  logKeys: PublicKey[];
  /** Newest first. Only the newest mints. */
  tokenKeys: EnrolledKey[];
  evidence: Evidence;
  settings: Settings;
  calendar: RealmCalendar;
  attributes: Declared;
  people: Map<string, Person>;
  groups: Map<string, Group>;
  /** The company directory that may take authority away from people. */
  directory: { tokenDigest: string } | undefined;
  agents: Map<string, Agent>;
  /** By enrolled agent, while it is observed and not enforced. */
  observations: Map<string, Observation>;
  accounts: Map<string, Account>;
  payees: Map<string, Payee>;
  /** The ids of the payees with each account, by its tag. */
  payeesByAccount: Map<string, string[]>;
  connectors: Map<string, ConnectorSettings>;
  /** By connector, the pin of each tool that passes through. It is undefined until the server has listed the tool. */
  passedTools: Map<string, Map<string, string | undefined>>;
  /** The calls that have passed through, by agent and connector. */
  toolMeters: Map<string, Meter>;
  /** Every version of each operation, oldest first. */
  operations: Map<string, OperationVersion[]>;
  grants: Map<string, Grant>;
  /** From the id of a renewal to the id of the grant that it renewed. */
  renewals: Map<string, string>;
  budgets: Map<string, Budget>;
  /** By `budgetMeterName`. The meters of keys are in history. */
  budgetMeters: Map<string, Meter>;
  rates: Rates | undefined;
  policy: Policy;
  /** By `freezeKey`. */
  freezes: Map<string, Freeze>;
  pending: Map<string, StoredChange>;
  drafters: Map<string, EnrolledKey & { id: string; name: string }>;
  /** For each target of a change, the index of the entry that last changed it. */
  versions: Map<string, number>;
  /** Nonces of people's signatures, until those expire. */
  nonces: Map<string, number>;
  /** Every version of each library of plan code, oldest first. */
  libraries: Map<string, Library[]>;
  /** Plans that were admitted and have not ended. */
  plans: Map<string, OpenPlan>;
  /** Intents that are not yet final. */
  intents: Map<string, OpenIntent>;
  /** By the intent that made each, until some time after its last payment. */
  standingOrders: Map<string, StandingOrder>;
  /** How many open intents wait for people or a date, by enrolled agent. */
  waiting: Map<string, number>;
  /** By enrolled agent. */
  denials: Map<string, RecentDenials>;
  /** The kinds of debit that are made outside Procura and raise no exception. */
  expectations: Map<string, Expectation>;
  oversight: Oversight;
  /** By the absent person. */
  deputies: Map<string, DeputyAssignment>;
  /** Its members may give any approval that is still missing once something has been escalated. */
  escalationGroup: string | undefined;
  batches: Map<string, OpenBatch>;
  intake: Intake | undefined;
  /** Where notifications go, as two admins signed it. No decision reads more than the id. */
  channels: Map<string, { id: string }>;
  /** The entries of the latest imports of bills, who made the last, and the last entry of that. The bills are in history. */
  ledger: { imports: number[]; importedBy: string | undefined; end: number } | undefined;
  /** Version 1's payments before this entry have been given their numbers. */
  numbersCarriedTo: number;
  checkService: CheckService | undefined;
  /** Two admins have signed that payees are screened outside Procura. */
  screenedElsewhere: boolean;
  /** The business keys and bank records of payments that failed, and that the bank has since said it paid. */
  paidAfterFailure: Set<string>;
  /** What people approved in the last day, by `destinationOf`. The key that was approved last comes last. */
  approvedAmounts: Map<string, { minor: bigint; time: number; group: string }[]>;
}

export function emptyState(): RealmState {
  return {
    changedAt: 0,
    size: 0,
    time: 0,
    rules: 0,
    rulesPeriods: [],
    identity: undefined,
    logKeys: [],
    tokenKeys: [],
    evidence: emptyEvidence(),
    settings: DEFAULT_SETTINGS,
    calendar: UTC_CALENDAR,
    attributes: NONE_DECLARED,
    people: new Map(),
    groups: new Map(),
    directory: undefined,
    agents: new Map(),
    observations: new Map(),
    accounts: new Map(),
    payees: new Map(),
    payeesByAccount: new Map(),
    connectors: new Map(),
    passedTools: new Map(),
    toolMeters: new Map(),
    operations: new Map(),
    grants: new Map(),
    renewals: new Map(),
    budgets: new Map(),
    budgetMeters: new Map(),
    rates: undefined,
    policy: { version: 0, text: "", weights: DEFAULT_WEIGHTS },
    freezes: new Map(),
    pending: new Map(),
    drafters: new Map(),
    versions: new Map(),
    nonces: new Map(),
    libraries: new Map(),
    plans: new Map(),
    intents: new Map(),
    standingOrders: new Map(),
    waiting: new Map(),
    denials: new Map(),
    expectations: new Map(),
    oversight: emptyOversight(),
    deputies: new Map(),
    escalationGroup: undefined,
    batches: new Map(),
    intake: undefined,
    channels: new Map(),
    ledger: undefined,
    numbersCarriedTo: 0,
    checkService: undefined,
    screenedElsewhere: false,
    paidAfterFailure: new Set(),
    approvedAmounts: new Map(),
  };
}
