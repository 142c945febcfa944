import type { Reason } from "../approvals/obligation";
import { ALWAYS_OPEN, cutOffOf, isBusinessDay, type Calendar } from "../calendar/calendar";
import type { Day } from "../calendar/day";
import { cutOffMs } from "../calendar/logged-window";
import { exposureOf } from "../catalogue/action";
import type { Operation } from "../catalogue/operation";
import type { Params } from "../catalogue/param";
import type { SealedAction } from "../catalogue/sealed-action";
import { operationOf } from "../lookup";
import type { RealmState } from "../state";
import { windowOf } from "../versions/host-time-zones";
import type { Proposal } from "./proposal";

export function calendarOf(state: RealmState, { connector }: Pick<Operation, "connector">): Calendar {
  const configuration = state.connectors.get(connector);
  return (configuration && "calendar" in configuration && configuration.calendar) || ALWAYS_OPEN;
}

/** When a dated action can be handed to its bank. */
export interface ReleaseWindow {
  opensAt: number;
  closesAt: number;
  isOpenDay: boolean;
}

/** No realm is that old, and dates before the year 1000 do not parse alike everywhere. */
export const isLongPast = (day: Day) => day < "2000";

/** Undefined for an action that gives no date. */
export function datingOf(
  state: RealmState,
  action: Pick<SealedAction, "operation" | "version"> & { params: Params },
) {
  const operation = operationOf(state, action);
  const day = action.params[operation.schedule ?? ""] as Day | undefined;
  if (day === undefined) return undefined;
  return {
    day,
    calendar: calendarOf(state, operation),
    currency: exposureOf(operation, action.params)?.currency,
  };
}

// Every waiting intent is looked at twice a second, and calendars and time zones are slow to consult.
const windows = new WeakMap<Proposal["action"], { calendar: Calendar; window: ReleaseWindow }>();

export function releaseWindowOf(state: RealmState, { action, facts }: Proposal): ReleaseWindow | undefined {
  const dating = datingOf(state, action);
  if (!dating) return undefined;
  const { day, calendar, currency } = dating;
  if (isLongPast(day)) return { opensAt: 0, closesAt: 0, isOpenDay: true };
  if (windows.get(action)?.calendar !== calendar) {
    const logged = facts?.window;
    const { opensAt, closesAt } = logged ?? windowOf(calendar, day, currency);
    const movedMs = logged ? cutOffMs(cutOffOf(calendar, currency)) - cutOffMs(logged.cutOff) : 0;
    const window = { opensAt, closesAt: closesAt + movedMs, isOpenDay: isBusinessDay(calendar, day) };
    windows.set(action, { calendar, window });
  }
  return windows.get(action)!.window;
}

/** A signed date is never moved: an action that cannot be executed on its day is not executed. */
export function dateFault(state: RealmState, proposal: Proposal, time: number): Reason | undefined {
  const window = releaseWindowOf(state, proposal);
  if (!window) return undefined;
  const logged = proposal.facts?.window;
  if (logged && logged.timeZone !== datingOf(state, proposal.action)!.calendar.timeZone)
    return { code: "time_zone_changed" };
  if (time >= window.closesAt) return { code: "cut_off_passed" };
  return window.isOpenDay ? undefined : { code: "not_a_business_day" };
}
