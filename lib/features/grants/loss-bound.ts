import { limitIn, permissionFor, type Limit, type Terms } from "../../kernel/grants/terms";
import { formatDecimal, type Money } from "../../kernel/money/money";
import { least, mostActions, mostSpent } from "./loss-bound-limits";

/** Any period of `seconds` that starts at `from` or later. */
export interface Horizon {
  from: number;
  seconds: number;
}

/** One operation in one currency. An operation that is not priced has no currency. */
export interface Lane {
  operation: string;
  currency?: string;
}

/** The most that can be committed with no person's approval: minor units, or actions if not priced. */
export interface BoundLine extends Lane {
  most: bigint;
}

/** An unrevoked grant with its unrevoked descendants. */
export interface GrantTree {
  holder: string;
  terms: Terms;
  children: GrantTree[];
}

export function unattendedLanes({ permissions }: Terms): Lane[] {
  return permissions.flatMap(({ operation, unattended }) =>
    unattended.map(({ currency }) => ({ operation, currency })),
  );
}

/** Every limit that an unattended action must fit, or undefined if some link lets none through. */
export function unattendedLimits(chain: Terms[], { operation, currency }: Lane): Limit[] | undefined {
  const limits = chain.flatMap((terms) => {
    const permission = permissionFor(terms, operation);
    return [permission?.limits, permission?.unattended].map((list) => list && limitIn(list, currency));
  });
  return limits.every((limit) => limit !== undefined) ? limits : undefined;
}

/** When every link is valid, from `from` on. It is empty if `end` is not after `start`. */
export function validSpan(chain: Terms[], from: number): { start: number; end: number } {
  return {
    start: Math.max(from, ...chain.map(({ notBefore }) => notBefore)),
    end: Math.min(...chain.map(({ expires }) => expires)),
  };
}

/** Whatever does not depend on the horizon is worked out once, since a chart asks for many. */
export interface Bound {
  (horizon: Horizon): BoundLine[];
  /** All currencies together, in the base currency. Undefined if there is only one, or one has no rate. */
  inAll?: (horizon: Horizon) => Money | undefined;
}

function laneBound(chain: Terms[], lane: Lane): (horizon: Horizon) => bigint {
  const limits = unattendedLimits(chain, lane);
  if (!limits) return () => 0n;
  const mostIn = (lane.currency ? mostSpent : mostActions)(limits);
  const { start, end } = validSpan(chain, 0);
  return ({ from, seconds }) => {
    const most = mostIn(Math.min(seconds * 1000, end - Math.max(start, from)));
    if (most === undefined)
      throw new Error(`An unattended limit on ${lane.operation} was issued with no bound`);
    return most;
  };
}

/** For each lane, the bound of a part of a tree. */
type Lanes = Map<string, BoundedLane>;

interface BoundedLane extends Lane {
  over: (horizon: Horizon) => bigint;
}

const keyOf = ({ operation, currency }: Lane) => `${operation} ${currency}`;

/** The realm's bound reads every root, and terms never change: a renewal brings new ones. */
const lanesOfRoots = new WeakMap<Terms, Lanes>();

function lanesOf(chain: Terms[]): Lanes {
  const terms = chain.at(-1)!;
  const isRoot = chain.length === 1;
  const lanes: Lanes =
    (isRoot && lanesOfRoots.get(terms)) ||
    new Map(unattendedLanes(terms).map((lane) => [keyOf(lane), { ...lane, over: laneBound(chain, lane) }]));
  if (isRoot) lanesOfRoots.set(terms, lanes);
  return lanes;
}

function added(parts: Lanes[]): Lanes {
  const addends = new Map<string, BoundedLane[]>();
  for (const part of parts) {
    for (const [key, lane] of part) if (!addends.get(key)?.push(lane)) addends.set(key, [lane]);
  }
  return new Map(
    [...addends].map(([key, all]) => [
      key,
      { ...all[0]!, over: (horizon) => all.reduce((sum, { over }) => sum + over(horizon), 0n) },
    ]),
  );
}

/** Leaves out the lanes that come to nothing. */
function asBound(lanes: Lanes): Bound {
  return (horizon) =>
    [...lanes.values()]
      .map(({ over, ...lane }) => ({ ...lane, most: over(horizon) }))
      .filter(({ most }) => most > 0n);
}

/** For the last grant of a chain, root first. It covers the descendants, whose usage is charged to it. */
export const grantBound = (chain: Terms[]): Bound => asBound(lanesOf(chain));

export const realmBound = (roots: GrantTree[]): Bound =>
  asBound(added(roots.map(({ terms }) => lanesOf([terms]))));

/** Siblings add up, but never to more than an ancestor that they share allows. */
export function agentBound(roots: GrantTree[], agent: string): Bound {
  function below(grant: GrantTree, ancestors: Terms[]): Lanes {
    const chain = [...ancestors, grant.terms];
    if (grant.holder === agent) return lanesOf(chain);
    const lanes = added(grant.children.map((child) => below(child, chain)));
    for (const lane of lanes.values()) {
      const [own, children] = [laneBound(chain, lane), lane.over];
      lane.over = (horizon) => least([own(horizon), children(horizon)])!;
    }
    return lanes;
  }
  return asBound(added(roots.map((root) => below(root, []))));
}

/** `{ EUR: "24000.00" }`, in order of currency. Currencies are never converted or added together. */
export function totalsByCurrency(lines: BoundLine[]): Record<string, string> {
  const currencies = new Set(lines.flatMap(({ currency }) => currency ?? []));
  return Object.fromEntries(
    [...currencies].sort().map((currency) => {
      const minor = lines.reduce((sum, line) => (line.currency === currency ? sum + line.most : sum), 0n);
      return [currency, formatDecimal({ minor, currency })];
    }),
  );
}
