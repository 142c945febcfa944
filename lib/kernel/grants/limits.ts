import type { Reason } from "../approvals/obligation";
import { money } from "../money/money";
import type { Grant } from "./grant";
import { emptyMeter, release, reserve, spend, usageOf, type Meter } from "./meter";
import { limitIn, permissionFor, type Limit } from "./terms";

/** `limits` count every action. `unattended` limits count only those that no person approved. */
export type LimitKind = "limits" | "unattended";

/** What an action takes from limits. One that is not priced has no currency and takes only a count. */
export interface Charge {
  operation: string;
  currency: string | undefined;
  minor: bigint;
}

export interface Cap {
  seconds: number | undefined;
  count: number | undefined;
  totalMinor: bigint | undefined;
}

/** A limit with its amounts as numbers. */
export interface Caps {
  eachMinor: bigint | undefined;
  windows: Cap[];
}

const parsed = new WeakMap<Limit, Caps>();

export function capsOf(limit: Limit): Caps {
  let caps = parsed.get(limit);
  if (!caps) {
    const minorOf = (amount: string | undefined) => (amount === undefined ? undefined : money(amount).minor);
    const windows = limit.windows.map(({ seconds, count, total }) => ({
      seconds,
      count,
      totalMinor: minorOf(total),
    }));
    parsed.set(limit, (caps = { eachMinor: minorOf(limit.each), windows }));
  }
  return caps;
}

export function meterKey(kind: LimitKind, { operation, currency = "" }: Omit<Charge, "minor">): string {
  return `${kind} ${operation} ${currency}`;
}

export function limitOf({ terms }: Grant, kind: LimitKind, charge: Omit<Charge, "minor">): Limit | undefined {
  const permission = permissionFor(terms, charge.operation);
  return permission && limitIn(permission[kind], charge.currency);
}

function exceededPart(
  limit: Limit,
  meter: Meter | undefined,
  minor: bigint,
  time: number,
  isReserved: boolean,
): Reason["limit"] {
  const { eachMinor, windows } = capsOf(limit);
  if (eachMinor !== undefined && minor > eachMinor) return { kind: "each", cap: limit.each! };
  for (const [position, { seconds, count, totalMinor }] of windows.entries()) {
    const used = usageOf(meter, time, seconds);
    if (count !== undefined && used.count + (isReserved ? 0 : 1) > count)
      return { kind: "count", cap: String(count), seconds };
    if (totalMinor !== undefined && used.minor + (isReserved ? 0n : minor) > totalMinor) {
      return { kind: "total", cap: limit.windows[position]!.total!, seconds };
    }
  }
  return undefined;
}

/** The limit of one kind that the charge would exceed, looking from the agent's own grant upwards. */
export function exceededLimit(
  chain: Grant[],
  kind: LimitKind,
  charge: Charge,
  time: number,
  isReserved = false,
): Reason | undefined {
  const key = meterKey(kind, charge);
  const code = kind === "limits" ? "limit_exceeded" : "unattended_limit";
  for (const grant of chain.toReversed()) {
    const limit = limitOf(grant, kind, charge);
    if (!limit) return { code: kind === "limits" ? "currency_not_granted" : code, grant: grant.id };
    const exceeded = exceededPart(limit, grant.meters.get(key), charge.minor, time, isReserved);
    if (exceeded) return { code, grant: grant.id, limit: exceeded };
  }
  return undefined;
}

/** A charge that has been made to every link of a chain. */
export interface Reservation extends Charge {
  unattended: boolean;
  spentAt?: number;
}

function eachMeter(
  chain: Grant[],
  charge: Reservation,
  visit: (meter: Meter, grant: Grant, kind: LimitKind) => void,
) {
  for (const kind of charge.unattended ? (["limits", "unattended"] as const) : (["limits"] as const)) {
    const key = meterKey(kind, charge);
    for (const grant of chain) {
      let meter = grant.meters.get(key);
      if (!meter) grant.meters.set(key, (meter = emptyMeter()));
      visit(meter, grant, kind);
    }
  }
}

export function reserveOn(chain: Grant[], charge: Reservation): void {
  eachMeter(chain, charge, (meter) => reserve(meter, charge.minor));
}

export function spendOn(chain: Grant[], charge: Reservation, time: number): void {
  charge.spentAt = time;
  eachMeter(chain, charge, (meter, grant, kind) => {
    const windows = limitOf(grant, kind, charge)?.windows ?? [];
    spend(
      meter,
      charge.minor,
      time,
      windows.reduce((longest, { seconds = 0 }) => Math.max(longest, seconds), 0),
    );
  });
}

export function releaseOn(chain: Grant[], charge: Reservation): void {
  eachMeter(chain, charge, (meter) => release(meter, charge.minor, charge.spentAt));
}
