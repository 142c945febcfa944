import { canBeClosed } from "../../kernel/intents/revalidate";
import type { PayeeTerms } from "../../kernel/payees/payee-terms";
import type { RealmState } from "../../kernel/state";

/** How many waiting intents and plans `entries` would cancel, by replacing details that they were decided on. */
export function cancelledBy({ payees, intents, plans }: RealmState, entries: PayeeTerms[]): number {
  const replaced = new Set<string | undefined>();
  for (const { id, details } of entries) {
    const before = payees.get(id)?.details ?? details;
    if (before !== details) replaced.add(before);
  }
  let count = 0;
  for (const intent of intents.values())
    if (canBeClosed(intent) && replaced.has(intent.findings.payee)) count++;
  for (const plan of plans.values())
    if (plan.status === "held" && Object.values(plan.payees).some((details) => replaced.has(details)))
      count++;
  return count;
}
