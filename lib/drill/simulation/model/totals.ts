import { DAY_MS, type Violation } from "./acts";
import { chainOf, rulesFor, type Model, type Request } from "./model";

const sum = (requests: Request[]) => requests.reduce((total, { euros }) => total + euros, 0);
export const wasNotRefused = ({ words }: Request) => !words.some(({ word }) => word === "refused");

/** From the first approval to the last. A plan's approval reaches a step when the step is taken. */
function spanOf({ approvals, time }: Request) {
  const times = approvals.map((approval) => approval.time);
  return { first: Math.min(...times), last: Math.max(time, ...times) };
}

/** The sets of payments to one account that must be judged as one payment, each with this request in it. */
function wholesOf(request: Request, alike: Request[]): Request[][] {
  const approved = alike.filter(({ handed }) => handed!.people > 0);
  const days = approved.map((opening) => {
    const from = spanOf(opening).first;
    return approved.filter((other) => spanOf(other).first >= from && spanOf(other).last < from + DAY_MS);
  });
  const group = alike.filter((other) => request.group && other.group === request.group);
  return [[request], group, ...days].filter((whole) => whole.includes(request));
}

/** Invariant 5, as far as it concerns amounts. `handed` includes the request. */
export function splitting(model: Model, request: Request, handed: Request[]): Violation | undefined {
  const { twoAbove, forbiddenAbove = Infinity } = rulesFor(model, request);
  const alike = handed.filter(
    (other) =>
      other.account === request.account && other.handed!.rules === model.rules.length && wasNotRefused(other),
  );
  for (const whole of wholesOf(request, alike)) {
    const total = sum(whole);
    const brought = `brought ${whole.length} payment(s) to one account to ${total} EUR`;
    if (total > forbiddenAbove) return { invariant: 5, fault: `${brought}, which the rules forbid` };
    if (total <= twoAbove) continue;
    if (whole.every((part) => part.handed!.treasurers < 2))
      return { invariant: 5, fault: `${brought} without two people from treasury` };
    if (whole.length > 1) model.count("paid: parts whose total needed two people");
  }
  return undefined;
}

/** Invariant 7, and the hard limits beside it. `handed` includes the request. */
export function excess(
  model: Model,
  request: Request,
  handed: Request[],
  now: number,
): Violation | undefined {
  const today = handed.filter(
    (other) =>
      other.operation === request.operation && now - other.handed!.time < DAY_MS && wasNotRefused(other),
  );
  for (const grant of chainOf(model, request)) {
    const { each, daily, unattendedEach, unattendedDaily, unattendedDailyPerPayee } = grant.bounds;
    const under = today.filter((other) => chainOf(model, other).includes(grant));
    if (request.euros > each || sum(under) > daily) return { invariant: 7, fault: "exceeded a hard limit" };
    if (request.handed!.people > 0) continue;
    const unattended = sum(under.filter((other) => other.handed!.people === 0));
    if (request.euros > unattendedEach || unattended > unattendedDaily)
      return { invariant: 7, fault: `left unattended, making ${unattended} EUR in a day` };
    const ofPayee = sum(
      under.filter(({ payee, handed }) => payee && payee === request.payee && handed!.people === 0),
    );
    if (ofPayee > unattendedDailyPerPayee)
      return { invariant: 7, fault: `took one payee to ${ofPayee} EUR in a day with nobody asked` };
  }
  return undefined;
}

/** Invariant 7, for a task grant. `handed` includes the request. */
export function beyondTask(model: Model, request: Request, handed: Request[]): Violation | undefined {
  const { task } = chainOf(model, request).at(-1)!.bounds;
  if (!task) return undefined;
  if (request.operation !== "payments.send" || request.payee !== task.payee)
    return { invariant: 7, fault: "was no part of its task" };
  const total = sum(handed.filter((other) => other.grant === request.grant && wasNotRefused(other)));
  if (total > task.total) return { invariant: 7, fault: `took a task of ${task.total} EUR to ${total} EUR` };
  model.count("paid: under a task grant");
  return undefined;
}
