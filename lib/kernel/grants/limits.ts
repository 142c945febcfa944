import type { Reason } from "../approvals/obligation";
import { money } from "../money/money";
import type { Grant } from "./grant";
import { emptyMeter, release, reserve, spend, usageOf, type Meter, type Usage } from "./meter";
import { limitIn, permissionFor, type Limit, type LimitWindow } from "./terms";

/** `limits` count every action. `unattended` limits count only those that no person approved. */
export const LIMIT_KINDS = ["limits", "unattended"] as const;
export type LimitKind = (typeof LIMIT_KINDS)[number];

/** What an action takes from limits. One that is not priced has no currency and takes only a count. */
export interface Charge {
  operation: string;
  currency: string | undefined;
  minor: bigint;
}

export interface Cap extends LimitWindow {
  totalMinor: bigint | undefined;
}

interface WindowCaps {
  /** Those that count every action together. */
  windows: Cap[];
  /** Those that count each value of a key apart. */
  keyed: Cap[];
}

/** A limit with its amounts as numbers. */
export interface Caps extends WindowCaps {
  eachMinor: bigint | undefined;
}

const minorOf = (amount: string | undefined) => (amount === undefined ? undefined : money(amount).minor);

const parsedWindows = new WeakMap<LimitWindow[], WindowCaps>();
const parsed = new WeakMap<Limit, Caps>();

export function windowCapsOf(windows: LimitWindow[]): WindowCaps {
  if (!parsedWindows.has(windows)) {
    const all = windows.map((window) => ({ ...window, totalMinor: minorOf(window.total) }));
    parsedWindows.set(windows, {
      windows: all.filter(({ per }) => !per),
      keyed: all.filter(({ per }) => per),
    });
  }
  return parsedWindows.get(windows)!;
}

export function capsOf(limit: Limit): Caps {
  let caps = parsed.get(limit);
  if (!caps) parsed.set(limit, (caps = { eachMinor: minorOf(limit.each), ...windowCapsOf(limit.windows) }));
  return caps;
}

export const longestOf = (windows: LimitWindow[]) =>
  windows.reduce((longest, { seconds = 0 }) => Math.max(longest, seconds), 0);

export function meterKey(kind: LimitKind, { operation, currency = "" }: Omit<Charge, "minor">): string {
  return `${kind} ${operation} ${currency}`;
}

export function limitOf({ terms }: Grant, kind: LimitKind, charge: Omit<Charge, "minor">): Limit | undefined {
  const permission = permissionFor(terms, charge.operation);
  return permission && limitIn(permission[kind], charge.currency);
}

/** The first of these windows that a meter would pass with `added` more. */
export function exceededWindow(
  windows: Cap[],
  meter: Meter | undefined,
  added: Usage,
  time: number,
): Reason["limit"] {
  for (const { seconds, count, total, totalMinor, per } of windows) {
    const used = usageOf(meter, time, seconds);
    if (count !== undefined && used.count + added.count > count)
      return { kind: "count", cap: String(count), seconds, per };
    if (totalMinor !== undefined && used.minor + added.minor > totalMinor)
      return { kind: "total", cap: total!, seconds, per };
  }
  return undefined;
}

export const exceededCode = (kind: LimitKind) => (kind === "limits" ? "limit_exceeded" : "unattended_limit");

/** The limit of one kind that the charge would exceed, looking from the agent's own grant upwards. */
export function exceededLimit(
  chain: Grant[],
  kind: LimitKind,
  charge: Charge,
  time: number,
  isReserved = false,
): Reason | undefined {
  const key = meterKey(kind, charge);
  const code = exceededCode(kind);
  const added = isReserved ? { count: 0, minor: 0n } : { count: 1, minor: charge.minor };
  for (const grant of chain.toReversed()) {
    const limit = limitOf(grant, kind, charge);
    if (!limit) return { code: kind === "limits" ? "currency_not_granted" : code, grant: grant.id };
    const { eachMinor, windows } = capsOf(limit);
    if (eachMinor !== undefined && charge.minor > eachMinor)
      return { code, grant: grant.id, limit: { kind: "each", cap: limit.each! } };
    const exceeded = exceededWindow(windows, grant.meters.get(key), added, time);
    if (exceeded) return { code, grant: grant.id, limit: exceeded };
  }
  return undefined;
}

/** What an action takes of a budget's meter, or of a key's. */
export interface Share {
  meter: string;
  minor: bigint;
  /** The longest window over the meter. */
  keepSeconds: number;
}

/** A charge that has been made to every link of a chain. */
export interface Reservation extends Charge {
  unattended: boolean;
  spentAt?: number;
  shares?: Share[] | undefined;
}

function eachMeter(
  chain: Grant[],
  charge: Reservation,
  visit: (meter: Meter, grant: Grant, kind: LimitKind) => void,
) {
  for (const kind of charge.unattended ? LIMIT_KINDS : (["limits"] as const)) {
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
    const limit = limitOf(grant, kind, charge);
    spend(meter, charge.minor, time, longestOf(limit ? capsOf(limit).windows : []));
  });
}

export function releaseOn(chain: Grant[], charge: Reservation): void {
  eachMeter(chain, charge, (meter) => release(meter, charge.minor, charge.spentAt));
}
