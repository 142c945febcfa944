import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { bankOutbox, MAYBE_SENT } from "../../adapters/connectors/bank-outbox";
import type { Gateway } from "../../engine/gateway";
import { operationOf } from "../../kernel/lookup";
import { folderOf } from "../bank/iso20022-connector";

// A bank pays whatever reaches it, and may have been sent any of a backup's payments since it was taken.

/** Whether a path below a data folder is a payment file that had yet to leave. */
export function isOutgoing(path: string): boolean {
  const [top, , , shelf, name] = path.split(sep);
  return top === "bank" && (shelf === "outbox" || shelf === "staging") && name !== undefined;
}

export const outgoingIn = (backup: string): string[] =>
  readdirSync(backup, { recursive: true, encoding: "utf8" })
    .filter((path) => isOutgoing(path) && path.endsWith(".xml"))
    .sort()
    .map((path) => join(backup, path));

/** Keeps each payment that was spent but not yet in a file from ever being filed. Its outcome stays unknown. */
export async function withholdUnfiled(gateway: Gateway): Promise<void> {
  const state = gateway.peek();
  const spent = [...state.intents.values()].filter(({ reservation }) => reservation?.spentAt !== undefined);
  for (const bank of state.connectors.values()) {
    if (bank.type !== "iso20022") continue;
    const withheld = spent
      .filter(({ proposal }) => operationOf(state, proposal.action).connector === bank.id)
      .map(({ proposal }) => ({ id: proposal.id, refusal: MAYBE_SENT }));
    const folder = folderOf(gateway, bank.id);
    await folder.forget();
    if (withheld.length > 0)
      await bankOutbox(gateway.store, gateway.id, folder, bank).stage([withheld], gateway.now());
  }
}
