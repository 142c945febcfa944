import type { Proposal } from "../intents/proposal";
import type { RealmState } from "../state";
import { lineageOf, type Execution } from "./executions";

// A failure frees the payment's business key, and gives back the record that it was made against. If the bank
// then says that it has paid after all, whatever takes up either of them may be a second payment.

/** The tag of its business key, and the first record in its lineage. */
export const freedBy = (execution: Execution) =>
  [execution.key, lineageOf(execution)[0]].filter((name) => name !== undefined);

export function takenBy({ action, facts }: Proposal): string[] {
  const record = facts?.record;
  return [record?.key?.tag ?? action.key, record?.lineage?.[0] ?? record?.id].filter(
    (name) => name !== undefined,
  );
}

export function notePaidAfterFailure({ paidAfterFailure }: RealmState, freed: string[]): void {
  for (const name of freed) paidAfterFailure.add(name);
}

export const followsPaidFailure = ({ paidAfterFailure }: RealmState, proposal: Proposal) =>
  paidAfterFailure.size > 0 && takenBy(proposal).some((name) => paidAfterFailure.has(name));
