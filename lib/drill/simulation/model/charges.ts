import type { Violation } from "./acts";
import type { Model, Request } from "./model";
import { wasNotRefused } from "./totals";

/** Invariants 4 and 5 for the refund of a charge, whoever approved it. `handed` includes the request. */
export function beyondCharge(model: Model, { charge }: Request, handed: Request[]): Violation | undefined {
  if (!charge) return undefined;
  const { number, said } = charge;
  if (typeof said === "string") return { invariant: 4, fault: `refunded a charge that was ${said}` };
  if (said.isDisputed) return { invariant: 5, fault: "refunded a charge that the rules forbid" };
  const parts = handed.filter((other) => other.charge?.number === number && wasNotRefused(other));
  const total = parts.reduce((sum, { euros }) => sum + euros, 0);
  // The provider may have said different things, and refunds leave in any order.
  const owed = Math.max(...parts.map((part) => (part.charge!.said as typeof said).euros));
  if (total > owed)
    return { invariant: 4, fault: `brought the refunds of a charge of ${owed} EUR to ${total} EUR` };
  if (parts.length > 1) model.count("paid: a further part of a charge");
  return undefined;
}
