import { APPROVAL_MS, DAY_MS } from "./acts";
import { chainOf, handedOver, rootOf, type Approval, type Model, type Request } from "./model";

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
    ...[...model.payees].flatMap(([id, { account, setBy }]) =>
      account === request.account && (request.record || id === request.payee) ? setBy : [],
    ),
  ];
}

/** Whether three quarters of the time for approval have gone. A batch has the time of its most urgent line. */
export function isLate({ requests }: Model, request: Request, now: number): boolean {
  const together =
    request.kind === "line"
      ? [...requests.values()].filter(({ group }) => group === request.group)
      : [request];
  return together.some(({ time, day }) => {
    const deadline = day === undefined ? time + APPROVAL_MS : day + DAY_MS;
    return 4 * (deadline - now) <= Math.min(APPROVAL_MS, deadline - time);
  });
}

/** All that has left on one signature: a batch's lines or a plan's steps together. */
function eurosSigned(model: Model, request: Request, { person, time }: Approval): number {
  if (!request.group) return request.euros;
  return handedOver(model)
    .filter(({ group }) => group === request.group)
    .filter(({ approvals }) => approvals.some((other) => other.person === person && other.time === time))
    .reduce((total, { euros }) => total + euros, 0);
}

/** Those in whose seat in the group an approval stands. Late on, the escalation group may fill any. */
function seatsIn(model: Model, request: Request, approval: Approval, group: string): string[] {
  const euros = eurosSigned(model, request, approval);
  const fills = (own: string) =>
    (own === group || (approval.isLate && own === model.escalationGroup)) &&
    euros <= (model.signingLimits.get(own) ?? Infinity);
  return approval.seats.filter((seat) => model.people.get(seat)!.groups.some(fills));
}

function mostHeads([first, ...rest]: Approval[], barred: string[]): number {
  if (!first) return 0;
  const seats = barred.includes(first.person) ? [] : first.seats.filter((seat) => !barred.includes(seat));
  return Math.max(
    mostHeads(rest, barred),
    ...seats.map((seat) => 1 + mostHeads(rest, [...barred, seat, first.person])),
  );
}

/** How many different people approved a request that is leaving, each in a different seat of the group. */
export const headsIn = (model: Model, request: Request, group: string, barred: string[]) =>
  mostHeads(
    request.approvals.map((approval) => ({ ...approval, seats: seatsIn(model, request, approval, group) })),
    barred,
  );

export const activeAdmins = ({ people }: Model) =>
  [...people].flatMap(([id, { isAdmin, isSuspended }]) => (isAdmin && !isSuspended ? id : []));
