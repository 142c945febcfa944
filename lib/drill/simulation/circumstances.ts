import { UTC_CALENDAR } from "../../kernel/calendar/realm-calendar";
import { setPayee, type Draft } from "./changes";
import { BREAKER, OWN_ACCOUNT } from "./model/acts";
import type { Realm } from "./realm";

// The changes that strict rules and breakers depend on.

export const declareMark: Draft = [
  {
    kind: "attributes.set",
    attributes: {
      agent: { marked: "boolean" },
      payee: { marked: "boolean" },
      account: { marked: "boolean" },
    },
  },
  { is: "other" },
];

export function updateOf({ log }: Realm, id: string) {
  const { name, owner, key, models, tools } = log.state.agents.get(id)!;
  return { kind: "agent.update", id, name, owner, key, models, tools } as const;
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

function ownAccountOf({ stage }: Realm, number: number) {
  const details = stage.crypto.digest(`account ${number}`);
  return { kind: "account.set", id: OWN_ACCOUNT, details, currency: "EUR" } as const;
}

export const setOwnAccount = (realm: Realm, number: number): Draft => [
  ownAccountOf(realm, number),
  { is: "own account", number },
];

export const markAccount = (realm: Realm, isMarked: boolean): Draft => [
  { ...ownAccountOf(realm, realm.model.ownAccount), attributes: { marked: isMarked } },
  { is: "mark", id: OWN_ACCOUNT, isMarked },
];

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
