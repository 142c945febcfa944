import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isFinal, type Status } from "../../kernel/intents/status";
import { refuse, type Refusal } from "../../kernel/refusal";
import { viewOfRow, type IntentView } from "./intent-view";

const noSuchIntent = refuse("absent", "not_found", "You have no intent with this id");

interface Wait {
  ms: number;
  /** Ends the wait before the intent is final. */
  until?: (status: Status) => boolean;
}

/** One of the caller's own intents, once it is final or the wait is over. */
export async function readIntent(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
  wait: Wait = { ms: 0 },
): Promise<IntentView | Refusal> {
  if (caller.realm !== gateway.id || !/^[0-9a-f]{32}$/.test(id)) return noSuchIntent;
  const end = performance.now() + wait.ms;
  for (let waiting = true; ;) {
    const seen = gateway.peek().intents.get(id)?.status;
    const row = await gateway.store.db.intent.findUnique({ where: { id } });
    if (row?.realm !== caller.realm || row.agent !== caller.agent) return noSuchIntent;
    const view = viewOfRow(row);
    const left = end - performance.now();
    if (!waiting || left <= 0 || isFinal(view.status) || wait.until?.(view.status)) return view;
    // The intent may have moved while its row was being read, and then no further entry need come.
    if (seen === gateway.peek().intents.get(id)?.status && seen === view.status)
      waiting = (await gateway.nextEntry(id, left)) !== undefined;
    else await gateway.nextEntry(id, Math.min(left, 25));
  }
}
