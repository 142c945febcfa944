import { newSalt } from "../lib/adapters/keys/salt";
import { readHead } from "../lib/adapters/store/entries";
import { catchUp } from "../lib/engine/catch-up";
import { headOf } from "../lib/engine/checkpoints";
import { spendOf } from "../lib/engine/dispatch/spend";
import { followUpsOf } from "../lib/engine/follow-ups";
import type { Dependencies, Gateway, Submission } from "../lib/engine/gateway";
import { ownTokenCrypto } from "../lib/engine/own-tokens";
import { authenticate } from "../lib/kernel/agents/request";
import { attach, contentsOf } from "../lib/kernel/crypto/attachment";
import type { HistoryValue } from "../lib/kernel/history";
import { INTENT_TYPE, sealEnvelope } from "../lib/kernel/intents/envelope";
import { draft, emptyRealmLog, record } from "../lib/kernel/realm-log";
import { orThrow } from "../lib/kernel/refusal";

/**
 * The gateway's own steps for whole actions, with no database, HTTP or bank: authenticate, seal, decide,
 * mint, spend, settle, and one signed checkpoint for each group. Returns how many executed.
 */
export async function inMemoryPipeline(gateway: Gateway, swapped: Partial<Dependencies> = {}) {
  const dependencies: Dependencies = {
    ...gateway,
    ...swapped,
    sending: { isStopping: false, spendAtOnce: (state, intent) => spendOf(dependencies, state, intent) },
  };
  const { crypto, policy } = dependencies;
  const trusting = ownTokenCrypto(dependencies);
  const realmLog = emptyRealmLog();
  await catchUp(
    gateway,
    gateway.store.db,
    gateway.id,
    realmLog,
    await readHead(gateway.store.db, gateway.id),
  );
  const { state } = realmLog;
  const sealer = await gateway.sealer();
  const history = new Map<string, HistoryValue>();

  return (envelopes: string[]): number => {
    const time = gateway.now();
    const realm = { signers: state.agents, time };

    function run({ command, objects, isOwnToken }: Submission): void {
      const context = { crypto: isOwnToken ? trusting : crypto, policy, history, time, objects };
      const { entry } = record(realmLog, orThrow(draft(realmLog, command, context)), context);
      followUpsOf(dependencies, state, entry).forEach(run);
    }

    let executed = 0;
    for (const compact of envelopes) {
      const request = orThrow(authenticate(crypto, compact, INTENT_TYPE, () => realm));
      const { proposal, action, attachments } = orThrow(
        sealEnvelope(sealer, state, request, compact, newSalt()),
      );
      const { details } = state.payees.get(action.params.payee as string)!;
      const facts = { payee: { details, nameCheck: "match", screening: "clear" } } as const;
      run({ command: Object.assign(proposal, { facts }), attachments: contentsOf(...attachments) });
      if (state.intents.get(proposal.id)?.status !== "executing") continue;
      const result = attach(crypto, newSalt(), JSON.stringify({ transfer: proposal.id }));
      run({
        command: {
          kind: "intent.settle",
          intent: proposal.id,
          status: "executed",
          result: result.digest,
          settlement: "booked",
        },
      });
      executed++;
    }
    headOf(dependencies, realmLog);
    return executed;
  };
}
