import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { addDays, type Day } from "../../kernel/calendar/day";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { dayAt } from "../../kernel/versions/host-time-zones";
import { figuresOf } from "./figures";
import { groupsOf } from "./groups";
import { heldNow } from "./held-now";
import { select } from "./selection";
import { cellsOf } from "./totals";
import { unusualIn } from "./unusual";

const AGENTS_SHOWN = 8;

interface Scope {
  agent?: string;
  payee?: string;
}

/** The `days` whole days of the realm that end with `last`, beside as many before them. */
export async function comparePeriods(gateway: Gateway, scope: Scope, last: Day, days: number) {
  const zone = gateway.peek().calendar.timeZone;
  async function period(to: Day) {
    const filter = { ...scope, from: addDays(to, 1 - days), to, zone };
    const { cells } = await cellsOf(orThrow(await select(gateway, filter)));
    return { filter, cells, figures: figuresOf(gateway.peek(), cells) };
  }
  const [now, before] = await Promise.all([period(last), period(addDays(last, -days))]);
  const { groups, count } = await groupsOf(gateway, now.cells, "agent", AGENTS_SHOWN);
  return {
    days,
    /** What the list of intents needs to show the same. */
    filter: now.filter,
    figures: now.figures,
    before: before.figures,
    agents: groups,
    agentCount: count,
    unusual: unusualIn(gateway.peek(), now.cells, before.cells),
  };
}

export type Comparison = Awaited<ReturnType<typeof comparePeriods>>;

export const PERIOD_DAYS = [7, 30, 90, 365];

/** What became of the money of the realm, an agent or a payee up to today, and what of it waits for a vote. */
export async function readMoney(gateway: Gateway, caller: PersonCaller, scope: Scope, days: number) {
  const now = await readAs(gateway, caller, ROLES, (state, person, time) => ({
    today: dayAt(state.calendar.timeZone, time),
    held: heldNow(state, person, time, scope),
  }));
  return isRefusal(now)
    ? now
    : { ...(await comparePeriods(gateway, scope, now.today, days)), held: now.held };
}

export type MoneyView = Comparison & { held: ReturnType<typeof heldNow> };
