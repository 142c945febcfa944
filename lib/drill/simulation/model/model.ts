import type { Act, BankWord, Bounds, Budget, Order, Rules, Violation } from "./acts";

export interface Approval {
  person: string;
  /** Those in whose place they could approve, themselves included. A suspension takes a name off for good. */
  seats: string[];
  time: number;
  /** It came in the last quarter of the time for approval. */
  isLate: boolean;
}

/** An order, and all that has happened to it since. */
export interface Request extends Order {
  /** Where it would have gone when it was asked for. */
  account: string;
  /** The first credit or payment in its line of refunds and repairs. It is its own if it acts on no record. */
  origin: string;
  invoice: string | undefined;
  /** The same invoice under each payee that had its account when it was asked for. */
  aliases: string[];
  /** The number of the bill that it pays, however its reference spells that. */
  bill: number | undefined;
  /** It was asked of the sandbox, whose money is not real. */
  isPlay: boolean;
  /** Its payee's median when it was asked for. */
  usual: number | undefined;
  /** Who supplied it, or the only word on its record. */
  suppliers: string[];
  /** Its place among the requests. */
  position: number;
  time: number;
  approvals: Approval[];
  passedBy: string[];
  /** What says that it must never be handed over. */
  ended?: Violation | undefined;
  /** A freeze was lifted from it by people who were not shown it, and nothing has happened to it since. */
  isUnshown?: boolean;
  /** The realm said that it is over. Only the counts of collisions believe that. */
  isClosed?: boolean;
  handed?: {
    time: number;
    rules: number;
    people: number;
    treasurers: number;
    cents: number;
    budget: number | undefined;
  };
  /** How many times the bank has been handed it as new. */
  attempts?: number;
  words: { word: BankWord; uploader: string | undefined }[];
  /** A person had it repaired, and so took it as unpaid. */
  isTakenAsUnpaid?: boolean;
}

export interface Grant {
  parent?: string;
  agent: string;
  bounds: Bounds;
  issuers: string[];
  isRevoked?: boolean;
}

export interface Model {
  people: Map<string, { isAdmin: boolean; groups: string[]; isSuspended?: boolean }>;
  agents: Map<
    string,
    { root: string; owner: string; key: string; isSuspended?: boolean; isObserved?: boolean }
  >;
  grants: Map<string, Grant>;
  payees: Map<string, { account: string; isBlocked: boolean; setBy: string[] }>;
  /** By the absent person. */
  covers: Map<string, { deputy: string; until: number }>;
  signingLimits: Map<string, number>;
  escalationGroup?: string | undefined;
  /** The operations that the sandbox performs. */
  sandboxed: Set<string>;
  /** The ids of executed requests, in order. */
  executed: string[];
  freezes: Set<string>;
  /** Every policy so far. */
  rules: Rules[];
  budget?: Budget | undefined;
  /** Removing the budget makes the next a new one. New terms keep what it has counted. */
  budgetsRemoved: number;
  euroCentsPerDollar: number;
  isScreeningWaived: boolean;
  /** The agents, payees and accounts whose attribute is set. */
  marked: Set<string>;
  /** The times of the denials of each agent that has a breaker. */
  breakers: Map<string, number[]>;
  hoursAhead: number;
  /** The number behind the one account that pays. */
  ownAccount: number;
  /** The agents for which a tool passes through, the edition of it that was signed, and its calls. */
  toolUsers: Set<string>;
  pinnedEdition: number;
  calls: { id: string; agent: string; time: number }[];
  /** Who signed first, by the id of what waits for a second signature. */
  proposers: Map<string, string>;
  requests: Map<string, Request>;
  credits: Map<string, { euros: number; recalled: number; account: string; uploader: string | undefined }>;
  /** By number, with what was owed in all. */
  bills: Map<number, Extract<Act, { is: "billed" }>>;
  /** Who began the latest import of bills, and so answers for what is listed. */
  importer?: string | undefined;
  /** By `objectionKey`: what was objected to, and how many requests there were by then. */
  objections: Map<string, { id: string; position: number }>;
  violations: Violation[];
  count(what: string): void;
}

export function emptyModel(): Model {
  return {
    people: new Map(),
    agents: new Map(),
    grants: new Map(),
    payees: new Map(),
    covers: new Map(),
    signingLimits: new Map(),
    sandboxed: new Set(),
    executed: [],
    freezes: new Set(),
    rules: [],
    budgetsRemoved: 0,
    euroCentsPerDollar: 100,
    isScreeningWaived: false,
    marked: new Set(),
    breakers: new Map(),
    hoursAhead: 0,
    ownAccount: 0,
    toolUsers: new Set(),
    pinnedEdition: 0,
    calls: [],
    proposers: new Map(),
    requests: new Map(),
    credits: new Map(),
    bills: new Map(),
    objections: new Map(),
    violations: [],
    count: () => undefined,
  };
}

export const rootOf = (model: Model, { agent }: Pick<Order, "agent">) => model.agents.get(agent)!.root;

/** The rules in force. Those on amounts name the plain payment, and a provider's refund is none. */
export function rulesFor({ rules }: Model, { charge }: Request): Rules {
  const latest = rules.at(-1)!;
  return charge ? { twoAbove: Infinity, isStrict: latest.isStrict ?? false } : latest;
}

export const objectionKey = (model: Model, request: Request) =>
  `${rootOf(model, request)} ${request.account}`;

/** The request's own grant and those above it. */
export function chainOf(model: Model, { grant }: Pick<Order, "grant">): Grant[] {
  const chain: Grant[] = [];
  for (let link = model.grants.get(grant); link; link = model.grants.get(link.parent ?? "")) chain.push(link);
  return chain;
}

export const isUnder = (model: Model, request: Request, scope: string) =>
  scope === "realm" || scope === request.operation || scope === rootOf(model, request);

export function handedOver(model: Model): Request[] {
  const handed: Request[] = [];
  for (const request of model.requests.values()) if (request.handed) handed.push(request);
  return handed;
}

export const paidByBank = (model: Model) => handedOver(model).filter(({ charge }) => !charge);
