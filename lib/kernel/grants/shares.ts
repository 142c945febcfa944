import type { Reason } from "../approvals/obligation";
import type { Context } from "../command";
import type { History } from "../history";
import type { Proposal } from "../intents/proposal";
import type { Status } from "../intents/status";
import type { RealmState } from "../state";
import { allowancesOf, STORED, type Allowance } from "./allowances";
import {
  exceededCode,
  exceededWindow,
  longestOf,
  type LimitKind,
  type Reservation,
  type Share,
} from "./limits";
import { release, reserve, spend, type Meter } from "./meter";
import { loadMeter, storeMeter } from "./stored-meter";

const isStored = ({ meter }: { meter: string }) => meter.startsWith(STORED);

/** The first allowance of one kind that the action would exceed. `held` is what it has reserved already. */
export function exceededAllowance(
  state: RealmState,
  kind: LimitKind,
  allowances: Allowance[],
  held: Reservation | undefined,
  { history, time }: Pick<Context, "history" | "time">,
): Reason | undefined {
  for (const allowance of allowances) {
    const { owner, windows, meter: name, minor = 0n } = allowance;
    if (allowance.kind !== kind || windows.length === 0) continue;
    const meter = isStored(allowance) ? loadMeter(history, state, name) : state.budgetMeters.get(name);
    // A token may be older than the window, or than the rate.
    const own = held?.shares?.find((share) => share.meter === name);
    const added = own ? { count: 0, minor: minor - own.minor } : { count: 1, minor };
    const limit = exceededWindow(windows, meter, added, time);
    if (limit) return { code: exceededCode(kind), ...owner, limit };
  }
  return undefined;
}

/** What an action takes of its allowances as they stand now. */
export function sharesOf(state: RealmState, proposal: Proposal, isUnattended: boolean): Share[] | undefined {
  const shares = allowancesOf(state, proposal)
    .filter(({ kind }) => isUnattended || kind === "limits")
    .map(({ meter, minor = 0n, windows }) => ({ meter, minor, keepSeconds: longestOf(windows) }));
  return shares.length > 0 ? shares : undefined;
}

/** Gives back all that was held, and reserves what is taken instead. With `spentAt`, that is spent at once. */
interface Exchange {
  held?: Reservation | undefined;
  taken?: Share[] | undefined;
  spentAt?: number | undefined;
}

function exchange(meterNamed: (name: string) => Meter | undefined, { held, taken = [], spentAt }: Exchange) {
  for (const { meter: name, minor } of held?.shares ?? []) {
    const meter = meterNamed(name);
    if (meter) release(meter, minor, held!.spentAt);
  }
  for (const { meter: name, minor, keepSeconds } of taken) {
    const meter = meterNamed(name);
    if (!meter) continue;
    reserve(meter, minor);
    if (spentAt !== undefined) spend(meter, minor, spentAt, keepSeconds);
  }
}

/** The part of an exchange that is in memory. A budget that has been removed has no meter left. */
export const exchangeShares = ({ budgetMeters }: RealmState, moved: Exchange) =>
  exchange((name) => budgetMeters.get(name), moved);

/** The part of an exchange that is in history. */
export function exchangeStored(history: History, state: RealmState, moved: Exchange, time: number): void {
  const { held, taken = [] } = moved;
  const names = [...(held?.shares ?? []), ...taken].filter(isStored).map(({ meter }) => meter);
  const meters = new Map([...new Set(names)].map((name) => [name, loadMeter(history, state, name)]));
  exchange((name) => meters.get(name), moved);
  for (const [name, meter] of meters) storeMeter(history, state, name, meter, time);
}

/** Moves the meters in history, for an entry that is about to give an intent this status. */
export function rememberShares(
  history: History,
  state: RealmState,
  proposal: Proposal,
  { outcome, time }: { outcome: { status: Status; approved?: true | undefined }; time: number },
): void {
  const { status } = outcome;
  if (status === "executed" || status === "unknown") return;
  const held = state.intents.get(proposal.id)?.reservation;
  const isSpend = status === "executing";
  let taken: Share[] | undefined;
  if (isSpend) taken = sharesOf(state, proposal, held!.unattended);
  // What was spent and then not performed goes back to being reserved.
  else if (status === "authorized")
    taken = held?.spentAt === undefined ? sharesOf(state, proposal, !outcome.approved) : held.shares;
  if (taken ?? held?.shares)
    exchangeStored(history, state, { held, taken, spentAt: isSpend ? time : undefined }, time);
}

/** The history keys of the meters that an intent holds, or would take. */
export function meterReads(state: RealmState, proposal: Proposal): string[] {
  const held = state.intents.get(proposal.id)?.reservation?.shares ?? [];
  return [...held, ...allowancesOf(state, proposal)].filter(isStored).map(({ meter }) => meter);
}
