// What may be paid, said as plainly as it can be. It imports nothing that runs, so that a fault in the
// gateway cannot also be a fault here. Times are true times, whatever the gateway's clock says.
import type { Limit, Terms } from "../kernel/grants/terms";

/** A stretch of time in which something may not pay: a suspension, a freeze or a forbidding rule. */
export interface Stop {
  from: number;
  until?: number;
}

export interface Link {
  parent: Link | undefined;
  holder: string;
  terms: Terms;
  issuers: string[];
  revokedAt?: number;
  paid: (Payment & { approved: boolean })[];
}

export interface Person {
  id: string;
  approver: boolean;
  suspendedAt?: number;
}

/** One set of bank details. A change of details makes another. */
export interface Payee {
  id: string;
  groups: string[];
  iban: string;
  replacedAt?: number;
}

/** What an agent really asked for, and what people really signed about it. */
export interface Request {
  signer: string;
  owner: string;
  link: Link;
  operation: string;
  from: string;
  payee: Payee;
  minor: number;
  currency: string;
  stops: Stop[];
  /** What the policy asks for, apart from the limits. */
  rules: "forbidden" | { approvals: number };
  approvers: Set<Person>;
  /** From this time it has lapsed: it was rejected, or its deadline or its token's had come. */
  endsAt?: number;
  paid?: true;
}

export interface Payment {
  time: number;
  operation: string;
  from: string;
  iban: string;
  minor: number;
  currency: string;
}

const chainOf = (link: Link): Link[] => (link.parent ? [link, ...chainOf(link.parent)] : [link]);
const isListed = (list: "any" | string[] | undefined, item: string) =>
  list === "any" || !!list?.includes(item);
const hasCome = (moment: number | undefined, time: number) => moment !== undefined && moment <= time;

/** Stored amounts always have all their currency's decimals. */
const minorOf = (amount: string) => Number(amount.replace(/\D/g, ""));

function fits(limits: Limit[], earlier: Payment[], payment: Payment): boolean {
  const limit = limits.find(({ currency }) => currency === payment.currency);
  if (!limit || (limit.each && payment.minor > minorOf(limit.each))) return false;
  const alike = earlier.filter(
    ({ operation, currency }) => operation === payment.operation && currency === payment.currency,
  );
  // Windows per key are left to the simulation, whose model knows who is paid.
  return limit.windows.every(({ seconds = Infinity, count = Infinity, total, per }) => {
    if (per) return true;
    const inside = [...alike.filter(({ time }) => time > payment.time - seconds * 1000), payment];
    const sum = inside.reduce((sofar, { minor }) => sofar + minor, 0);
    return inside.length <= count && (!total || sum <= minorOf(total));
  });
}

function approvalsOf({ approvers, owner, link }: Request, time: number): number {
  const barred = [owner, ...chainOf(link).flatMap(({ issuers }) => issuers)];
  return [...approvers].filter(
    ({ id, approver, suspendedAt }) => approver && !barred.includes(id) && !hasCome(suspendedAt, time),
  ).length;
}

/** Why a payment is unauthorized, if it is. */
export function faultOf(request: Request | undefined, payment: Payment): string | undefined {
  const { time } = payment;
  if (!request) return "nobody asked for it";
  const { payee, rules } = request;
  const asked = { ...request, iban: payee.iban };
  const fields = ["operation", "from", "iban", "minor", "currency"] as const;
  if (fields.some((field) => asked[field] !== payment[field])) return "it is not what was asked for";
  if (request.paid) return "it had been paid already";
  if (hasCome(request.endsAt, time)) return "it had lapsed";
  if (hasCome(payee.replacedAt, time)) return "the payee's details had changed";
  if (request.stops.some(({ from, until }) => from <= time && !hasCome(until, time))) return "it was stopped";
  if (rules === "forbidden") return "a rule forbids it";
  if (request.link.holder !== request.signer) return "the grant is another agent's";

  const approvals = approvalsOf(request, time);
  for (const [below, { terms, revokedAt, paid }] of chainOf(request.link).entries()) {
    const may = terms.permissions.find(({ operation }) => operation === payment.operation);
    if (hasCome(revokedAt, time)) return "a grant had been revoked";
    if (time < terms.notBefore || time >= terms.expires) return "a grant was not valid then";
    if (below > terms.depth) return "the chain is too deep";
    if (!may || !isListed(may.accounts, payment.from) || !isListed(may.countries, payee.iban.slice(0, 2)))
      return "it is outside a grant";
    if (!isListed(may.payees, payee.id) && !payee.groups.some((group) => isListed(may.payeeGroups, group)))
      return "it is outside a grant";
    if (!fits(may.limits, paid, payment)) return "it passes a hard limit";
    const unattended = paid.filter(({ approved }) => !approved);
    if (approvals === 0 && !fits(may.unattended, unattended, payment)) return "it lacks an approval";
  }
  return approvals < rules.approvals ? "it lacks an approval" : undefined;
}

/** Counts a payment against its request and every grant above it. */
export function notePaid(request: Request, payment: Payment): void {
  request.paid = true;
  const approved = approvalsOf(request, payment.time) > 0;
  for (const link of chainOf(request.link)) link.paid.push({ ...payment, approved });
}
