import { chainOf, rootOf, type Approval, type Model, type Request } from "./model";

/** The person, and those whose deputy they are now. */
export function seatsOf({ covers, people }: Model, person: string, now: number): string[] {
  const absent = [...covers].filter(([, { deputy, until }]) => deputy === person && now < until);
  const seats = [person, ...absent.map(([id]) => id)];
  return people.get(person)!.isSuspended ? [] : seats.filter((id) => !people.get(id)!.isSuspended);
}

/** Everybody who had a hand in a request, or in the facts behind it. */
export function handsIn(model: Model, request: Request): string[] {
  return [
    model.agents.get(rootOf(model, request))!.owner,
    ...chainOf(model, request).flatMap(({ issuers }) => issuers),
    ...request.suppliers,
    ...[...model.payees.values()].flatMap(({ account, setBy }) => (account === request.account ? setBy : [])),
  ];
}

/** How many different people approved, each in the seat of a different member of the group. */
export function headsIn(model: Model, approvals: Approval[], group: string, barred: string[]): number {
  const [first, ...rest] = approvals;
  if (!first) return 0;
  const seats = barred.includes(first.person)
    ? []
    : first.seats.filter((seat) => !barred.includes(seat) && model.people.get(seat)!.groups.includes(group));
  return Math.max(
    headsIn(model, rest, group, barred),
    ...seats.map((seat) => 1 + headsIn(model, rest, group, [...barred, seat, first.person])),
  );
}

export const activeAdmins = ({ people }: Model) =>
  [...people].flatMap(([id, { isAdmin, isSuspended }]) => (isAdmin && !isSuspended ? id : []));
