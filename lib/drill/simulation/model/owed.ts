import type { BankWord, Violation } from "./acts";
import type { Model, Request } from "./model";

const UNPAID: BankWord[] = ["refused", "rejected", "returned"];

/** By all that the bank has said. One person's upload can raise a doubt, but not lay one to rest. */
export function mayHaveBeenPaid({ handed, words, isTakenAsUnpaid }: Request): boolean {
  if (!handed || isTakenAsUnpaid) return false;
  const direct = words.flatMap(({ word, uploader }) => (uploader ? [] : word));
  if (direct.includes("returned")) return false;
  return words.some(({ word }) => word === "paid") || !direct.some((word) => UNPAID.includes(word));
}

/** The person on whose word alone a payment counts as failed. */
export function soleWitnessOf({ words }: Request): string | undefined {
  const failures = words.filter(({ word }) => word === "rejected vaguely" || UNPAID.includes(word));
  const witnesses = new Set(failures.map(({ uploader }) => uploader));
  return witnesses.size === 1 ? [...witnesses][0] : undefined;
}

/** Invariant 4, for a request that nobody approved. */
export function overpayment(model: Model, request: Request, handed: Request[]): Violation | undefined {
  const related = handed.filter(
    ({ origin, invoice }) =>
      origin === request.origin || (invoice && [request.invoice, ...request.aliases].includes(invoice)),
  );
  const paid = related.filter(mayHaveBeenPaid);
  // Whoever approved a later copy was asked about the pair.
  const wasApprovedAfter = ({ position, approvals }: Request) =>
    position > request.position && approvals.length > 0;
  const isTwin = (other: Request) => other.origin !== request.origin && !wasApprovedAfter(other);
  const bill = model.bills.get(request.bill ?? -1);
  if (bill && !request.record) {
    const parts = handed.filter(
      (other) => other.bill === bill.number && mayHaveBeenPaid(other) && !wasApprovedAfter(other),
    );
    const sum = parts.reduce((euros, part) => euros + part.euros, request.euros);
    model.count(parts.length > 0 ? "paid: a further part of a bill" : "paid: a bill");
    return sum > bill.euros
      ? { invariant: 4, fault: `brought a bill of ${bill.euros} EUR to ${sum} EUR` }
      : undefined;
  }
  if (!bill && paid.some(isTwin))
    return { invariant: 4, fault: "paid an invoice again that may have been paid" };
  if (!request.record) return undefined;

  const credit = model.credits.get(request.origin);
  if (credit?.uploader && request.kind === "refund")
    return { invariant: 6, fault: "refunded a credit on one person's word" };
  const owed = credit ? credit.euros - credit.recalled : (model.requests.get(request.origin)?.euros ?? 0);
  const total = paid.reduce(
    (sum, { origin, euros }) => sum + (origin === request.origin ? euros : 0),
    request.euros,
  );
  return total > owed
    ? { invariant: 4, fault: `brought what may have been paid to ${total} EUR, where ${owed} EUR was owed` }
    : undefined;
}
