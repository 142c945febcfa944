import { attach, contentsOf } from "../lib/crypto/attachment";
import { orThrow } from "../lib/refusal";
import { catchUp } from "../lib/gateway/catch-up";
import { headOf } from "../lib/gateway/checkpoints";
import { followUpsOf } from "../lib/gateway/follow-ups";
import type { Gateway, Parts, Submission } from "../lib/gateway/gateway";
import { newSalt } from "../lib/keys/salt";
import { draft, emptyBook, record } from "../lib/realm/book";
import { INTENT_TYPE, sealEnvelope } from "../lib/realm/envelope";
import type { Memo } from "../lib/realm/history";
import { authenticate } from "../lib/realm/request";
import { readHead } from "../lib/store/entries";

/**
 * The gateway's own steps for whole actions, with no database, HTTP or bank: authenticate, seal, decide,
 * mint, spend, settle, and one signed checkpoint for each group. Returns how many executed.
 */
export async function inMemoryPipeline(gateway: Gateway, swapped: Partial<Parts> = {}) {
  const parts = { ...gateway, ...swapped };
  const { crypto, policy } = parts;
  const book = emptyBook();
  await catchUp(gateway, gateway.store.db, gateway.id, book, await readHead(gateway.store.db, gateway.id));
  const { state } = book;
  const sealer = await gateway.sealer();
  const history = new Map<string, Memo>();

  return (envelopes: string[]): number => {
    const time = gateway.now();
    const realm = { signers: state.agents, time };

    function run({ command, objects }: Submission): void {
      const context = { crypto, policy, history, time, objects };
      const { entry } = record(book, orThrow(draft(book, command, context)), context);
      followUpsOf(parts, state, entry).forEach(run);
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
    headOf(parts, book);
    return executed;
  };
}
