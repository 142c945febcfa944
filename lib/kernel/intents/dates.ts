import { LRUCache } from "lru-cache";
import type { Reason } from "../approvals/obligation";
import { ALWAYS_OPEN, isBusinessDay, windowOf, type Calendar } from "../calendar/calendar";
import { exposureOf } from "../catalogue/action";
import type { Operation } from "../catalogue/operation";
import type { SealedAction } from "../catalogue/sealed-action";
import { operationOf } from "../lookup";
import type { RealmState } from "../state";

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

// Every waiting intent is looked at twice a second, and time zones are slow to consult.
const windows = new WeakMap<Calendar, LRUCache<string, ReleaseWindow>>();

/** Undefined for an action that gives no date. */
export function releaseWindowOf(state: RealmState, action: SealedAction): ReleaseWindow | undefined {
  const operation = operationOf(state, action);
  const day = action.params[operation.schedule ?? ""] as string | undefined;
  if (day === undefined) return undefined;
  const calendar = calendarOf(state, operation);
  const currency = exposureOf(operation, action.params)?.currency;
  const known = windows.get(calendar) ?? windows.set(calendar, new LRUCache({ max: 4096 })).get(calendar)!;
  const key = `${day} ${currency}`;
  if (!known.has(key)) {
    // No realm is that old, and dates before the year 1000 do not parse alike everywhere.
    const window = day < "2000" ? undefined : windowOf(calendar, day, currency);
    known.set(key, {
      opensAt: 0,
      closesAt: 0,
      ...window,
      isOpenDay: !window || isBusinessDay(calendar, day),
    });
  }
  return known.get(key);
}

/** A signed date is never moved: an action that cannot be executed on its day is not executed. */
export function dateFault(state: RealmState, action: SealedAction, time: number): Reason | undefined {
  const window = releaseWindowOf(state, action);
  if (!window) return undefined;
  if (time >= window.closesAt) return { code: "cut_off_passed" };
  return window.isOpenDay ? undefined : { code: "not_a_business_day" };
}
