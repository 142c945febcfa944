import type { Random } from "../demo/random";
import { STARTER_POLICY } from "../features/policy/starter";
import type { Change } from "../kernel/all-changes";
import type { Operation } from "../kernel/catalogue/operation";
import type { Limit, Permission } from "../kernel/grants/terms";
import { DEFAULT_WEIGHTS, type Weights } from "../kernel/intents/risk-score";
import { formatMoney } from "../kernel/money/money";

export const SEND = "payments.send";

/** A chain of grants over `payments.send`, root first, with one payment that all of it covers. */
export interface ChainDesign {
  links: { agent: string; depth: number; permission: Permission }[];
  from: string;
  payee: string;
  currency: string;
}

/** What a throwaway realm is built from. */
export interface Blueprint {
  /** Whether these are somebody's own rules, which may rightly refuse legitimate traffic. */
  own: boolean;
  operations: Operation[];
  policy: string;
  weights: Weights;
  /** What declares the attributes and rates that the policy reads. */
  readByRules: Change[];
  groups: string[];
  agents: string[];
  accounts: { id: string; currency: string }[];
  payees: { id: string; groups: string[] }[];
  chain(random: Random): ChainDesign;
}

const AGENTS = ["treasury", "payables", "clerk"];
const WINDOWS_SECONDS = [60, 3600, 86_400];

/**
 * Three links, each no wider than the one above. Half the time a link repeats its parent's figure, so that
 * the limit which binds is sometimes the root's, shared with siblings, and sometimes the leaf's own.
 */
function randomChain(random: Random): ChainDesign {
  const euros = (whole: number) => formatMoney({ minor: BigInt(whole * 100), currency: "EUR" });
  const narrow = (figure: number) => (random.below(2) ? figure : Math.ceil(figure * 0.8));
  const seconds = random.pick(WINDOWS_SECONDS);
  let each = 50 + random.below(500);
  let count = 8 + random.below(12);
  let total = each * (3 + random.below(6));
  const limit = (times: number, lifetime: Limit["windows"]): Limit[] => [
    {
      currency: "EUR",
      each: euros(each * times),
      windows: [{ seconds, count: count * times, total: euros(total * times) }, ...lifetime],
    },
  ];
  const links = AGENTS.map((agent, position) => {
    [each, count, total] = [narrow(each), narrow(count), narrow(total)];
    const permission: Permission = {
      operation: SEND,
      accounts: position === 0 ? "any" : ["operating"],
      ...(position === 0 ? { payees: "any" } : { payeeGroups: ["suppliers"] }),
      countries: ["DE"],
      limits: limit(4, [{ total: euros(total * 40) }]),
      unattended: limit(1, []),
    };
    return { agent, depth: AGENTS.length - position, permission };
  });
  return { links, from: "operating", payee: random.pick(["acme", "globex"]), currency: "EUR" };
}

export const SAMPLE_BLUEPRINT: Blueprint = {
  own: false,
  operations: [],
  policy: STARTER_POLICY,
  weights: DEFAULT_WEIGHTS,
  readByRules: [],
  groups: [],
  agents: AGENTS,
  accounts: [{ id: "operating", currency: "EUR" }],
  payees: ["acme", "globex"].map((id) => ({ id, groups: ["suppliers"] })),
  chain: randomChain,
};
