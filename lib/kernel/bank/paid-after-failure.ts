import type { OpenIntent } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import { mainCores } from "../references/sealed-number";
import type { RealmState } from "../state";
import { lineageOf, type Execution } from "./executions";

// A failure frees the payment's business key, and gives back the record that it was made against. If the bank
// then says that it has paid after all, whatever takes up either of them may be a second payment.

/** The tags of its business key and of the numbers that it is about, and the first record in its lineage. */
export const freedBy = (execution: Execution) =>
  [execution.key, ...(execution.cited ?? []), lineageOf(execution)[0]].filter((name) => name !== undefined);

export function takenBy({ action, facts }: Proposal): string[] {
  const record = facts?.record;
  const numbers = [...mainCores(record?.numbers ?? action.numbers), ...(record?.cited ?? [])];
  return [
    record?.key?.tag ?? action.key,
    ...numbers,
    record?.lineage?.[0] ?? record?.id ?? action.record,
  ].filter((name) => name !== undefined);
}

export function notePaidAfterFailure({ paidAfterFailure }: RealmState, freed: string[]): void {
  for (const name of freed) paidAfterFailure.add(name);
}

export function followsPaidFailure({ paidAfterFailure }: RealmState, proposal: Proposal): boolean {
  if (paidAfterFailure.size === 0) return false;
  const { otherKeys = [], numbers = [] } = proposal.action;
  const aliases = proposal.facts?.sameAccount ?? { keys: [], numbers: [] };
  const cores = [...numbers, ...aliases.numbers].map(({ core }) => core);
  return [...takenBy(proposal), ...otherKeys, ...aliases.keys, ...cores].some((name) =>
    paidAfterFailure.has(name),
  );
}

export const isBetweenAttempts = ({ deferred, reservation }: OpenIntent) =>
  deferred !== undefined && reservation?.spentAt === undefined;

/** A bank that accepts or books an attempt which it said it had not performed must not be sent another. */
export function endIfDeferred(state: RealmState, intent: OpenIntent | undefined): void {
  if (!intent || !isBetweenAttempts(intent)) return;
  intent.ending ??= { status: "cancelled", ground: { code: "paid_after_failure" } };
  notePaidAfterFailure(state, takenBy(intent.proposal));
}
