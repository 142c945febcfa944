import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { cutOffOf, isBusinessDay, type Calendar } from "../../kernel/calendar/calendar";
import { addDays } from "../../kernel/calendar/day";
import { calendarOf } from "../../kernel/intents/dates";
import { currentOperation } from "../../kernel/lookup";
import { dayAt, windowOf } from "../../kernel/versions/host-time-zones";
import type { Today } from "../../sdk/tool-wire";
import { bankDayAt } from "../plans/bank-day";
import { liveChains } from "./authority";

function bankingDay(calendar: Calendar, currency: string | undefined, time: number) {
  const { timeZone } = calendar;
  const today = dayAt(timeZone, time);
  let earliestDay = time < windowOf(calendar, today, currency).closesAt ? today : addDays(today, 1);
  while (!isBusinessDay(calendar, earliestDay)) earliestDay = addDays(earliestDay, 1);
  const closesAt = new Date(windowOf(calendar, earliestDay, currency).closesAt).toISOString();
  return { timeZone, today, cutOff: cutOffOf(calendar, currency) ?? "24:00", earliestDay, closesAt };
}

/** The date, and when the bank still takes each of the caller's operations that can be given one. */
export function todayFor(gateway: Gateway, { agent }: AgentCaller): Promise<Today> {
  return gateway.read((state, time) => {
    const cutOffs = new Map<string, Today["cutOffs"][number]>();
    const permissions = liveChains(state, agent, time).flatMap((chain) => chain.at(-1)!.terms.permissions);
    for (const { operation, limits } of permissions) {
      const { definition } = currentOperation(state, operation)!;
      for (const { currency } of definition.schedule ? limits : []) {
        const day = bankingDay(calendarOf(state, definition), currency, time);
        cutOffs.set(`${operation} ${currency}`, { operation, currency, ...day });
      }
    }
    return {
      now: new Date(time).toISOString(),
      today: bankDayAt(state, time),
      cutOffs: [...cutOffs.values()],
    };
  });
}
