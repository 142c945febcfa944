import { bulk } from "../../adapters/store/bulk";
import { storedHistory } from "../../adapters/store/stored-history";
import type { Gateway } from "../../engine/gateway";
import {
  canBeInFiles,
  executionIn,
  executionKey,
  executionOf,
  type Execution,
} from "../../kernel/bank/executions";
import { isBetweenAttempts } from "../../kernel/bank/paid-after-failure";
import type { OpenIntent } from "../../kernel/intents/open-intent";

/** History as it has been committed. It is a hint: `decide` reads it again under the lock. */
export async function loadMemos({ store, id }: Gateway, keys: string[]) {
  const history = storedHistory(bulk(store, store.db), id);
  await history.load(keys);
  return history;
}

const isSpent = ({ reservation }: OpenIntent) => Boolean(reservation?.spentAt);

/** Those of the ids whose token has been spent, whether or not their outcome is known yet. */
export async function executionsAmong(
  gateway: Gateway,
  ids: string[],
  wasSent = isSpent,
): Promise<Map<string, Execution>> {
  if (ids.length === 0) return new Map();
  // Open intents go first, so that one which is settled in between is in one place or the other.
  const found = await gateway.read((state) => {
    const sent = ids.flatMap((id) => state.intents.get(id) ?? []).filter(wasSent);
    return new Map(sent.map(({ proposal }) => [proposal.id, executionOf(state, proposal)]));
  });
  const history = await loadMemos(gateway, ids.map(executionKey));
  return new Map(
    ids.flatMap((id) => {
      const execution = executionIn(history, id) ?? found.get(id);
      return execution ? [[id, execution]] : [];
    }),
  );
}

/** Those that a bank's file can speak of, which includes an attempt that the connector put off. */
export async function executionsInFiles(gateway: Gateway, ids: string[]): Promise<Map<string, Execution>> {
  const executions = await executionsAmong(gateway, ids, (open) => isSpent(open) || isBetweenAttempts(open));
  return new Map([...executions].filter(([, execution]) => canBeInFiles(gateway.peek(), execution)));
}
