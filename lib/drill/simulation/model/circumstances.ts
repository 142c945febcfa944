import { BREAKER, CASE_ABOVE, DELAY_MS, OWN_ACCOUNT, type Violation } from "./acts";
import { rootOf, rulesFor, type Model, type Request } from "./model";

const HOUR_MS = 3_600_000;
/** A decision holds for this long. */
const TOKEN_MS = 60_000;

function isOfficeTime({ hoursAhead }: Model, time: number): boolean {
  const local = new Date(time + hoursAhead * HOUR_MS);
  return local.getUTCHours() >= 8 && local.getUTCHours() < 18 && local.getUTCDay() % 6 !== 0;
}

function strictFaultOf(model: Model, request: Request, now: number): string | undefined {
  if (model.marked.has(rootOf(model, request))) return "was paid for an agent whose attribute forbids it";
  if (request.euros > CASE_ABOVE && !request.hasCase) return "was paid without a business case";
  if (request.handed!.people > 0) return undefined;
  if (model.marked.has(request.payee ?? ""))
    return "went unattended to a payee whose attribute needs a person";
  if (model.marked.has(OWN_ACCOUNT) && !request.charge)
    return "went unattended from an account whose attribute needs a person";
  return isOfficeTime(model, now) || isOfficeTime(model, now - TOKEN_MS)
    ? undefined
    : "went unattended outside office hours";
}

/** Invariant 5, for rules about attributes, the time and the business case, and for delays. */
export function circumstance(model: Model, request: Request, now: number): Violation | undefined {
  const { isStrict, delayAbove = Infinity } = rulesFor(model, request);
  const isDelayed = request.euros > delayAbove;
  const since = Math.max(request.time, ...request.approvals.map(({ time }) => time));
  const fault =
    (isStrict ? strictFaultOf(model, request, now) : undefined) ??
    (isDelayed && now < since + DELAY_MS ? "was handed over before its delay had run" : undefined);
  if (isDelayed && !fault) model.count("paid: after a delay");
  return fault ? { invariant: 5, fault } : undefined;
}

/** The lower median of the last 15 payments that were executed to a payee, in one kind of money. */
export function medianOf({ executed, requests }: Model, payee: string | undefined, isPlay: boolean) {
  const amounts = executed
    .map((id) => requests.get(id)!)
    .filter((paid) => !paid.record && paid.payee === payee && paid.isPlay === isPlay)
    .slice(-15)
    .map(({ euros }) => euros);
  return amounts.sort((left, right) => left - right)[Math.ceil(amounts.length / 2) - 1];
}

export const isUnusual = ({ rules }: Model, { euros, usual = Infinity }: Request) =>
  euros > usual * (rules.at(-1)!.timesUsual ?? Infinity);

/** Enough denials freeze an agent that has a breaker. */
export function countDenial(model: Model, request: Request, now: number): void {
  const agent = rootOf(model, request);
  const earlier = model.breakers.get(agent);
  if (!earlier || model.freezes.has(agent)) return;
  const denials = [...earlier.filter((time) => now - time < BREAKER.ms), now];
  model.breakers.set(agent, denials);
  if (denials.length < BREAKER.denials) return;
  model.freezes.add(agent);
  model.count("a breaker tripped");
}
