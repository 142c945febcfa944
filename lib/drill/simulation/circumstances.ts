import { UTC_CALENDAR } from "../../kernel/calendar/realm-calendar";
import { setPayee, type Draft } from "./changes";
import { BREAKER } from "./model/acts";
import type { Realm } from "./realm";

// The changes that strict rules and breakers depend on.

export const declareMark: Draft = [
  {
    kind: "attributes.set",
    attributes: { agent: { marked: "boolean" }, payee: { marked: "boolean" }, account: {} },
  },
  { is: "other" },
];

function updateOf({ log }: Realm, id: string) {
  const { name, owner, key, models } = log.state.agents.get(id)!;
  return { kind: "agent.update", id, name, owner, key, models } as const;
}

export const markAgent = (realm: Realm, id: string, isMarked: boolean): Draft => [
  { ...updateOf(realm, id), attributes: { marked: isMarked } },
  { is: "mark", id, isMarked },
];

export function markPayee(realm: Realm, id: string, isMarked: boolean): Draft {
  const { account, isBlocked } = realm.model.payees.get(id)!;
  const [change] = setPayee(realm, id, account, isBlocked);
  if (change.kind === "payees.set") change.payees[0]!.attributes = { marked: isMarked };
  return [change, { is: "mark", id, isMarked }];
}

export const setBreaker = (realm: Realm, id: string, isSet: boolean): Draft => [
  {
    ...updateOf(realm, id),
    breaker: isSet ? { seconds: BREAKER.ms / 1000, denials: BREAKER.denials } : null,
  },
  { is: "breaker", id, isSet },
];

export const setTimeZone = (hoursAhead: number): Draft => [
  {
    kind: "calendar.set",
    calendar: { ...UTC_CALENDAR, timeZone: `Etc/GMT-${hoursAhead}`, offsets: [[0, hoursAhead * 60]] },
  },
  { is: "time zone", hoursAhead },
];
