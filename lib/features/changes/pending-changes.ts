import { readEntry } from "../../adapters/store/entries";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changeDefinition } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import {
  lapseOfChange,
  PENDING_CHANGE_MS,
  pendingChanges,
  type PendingChange,
} from "../../kernel/signing/pending";
import { mayRecover, maySign } from "../../kernel/signing/sign-change";
import type { Draft } from "./drafts";

export interface PendingView extends PendingChange {
  expires: number;
  lapse: ReturnType<typeof lapseOfChange>;
  /** Whether the caller may withdraw or decline it. */
  mayDecline: boolean;
  /** Whether it waits for the caller's signature, as the first or the second. */
  mayCountersign: boolean;
  /** Whether the caller cannot make it, but the recovery key could. */
  mayRecover: boolean;
}

/** Oldest first. An auditor sees them all, and anybody else those that they could sign. */
export function listPendingChanges(gateway: Gateway, caller: PersonCaller): Promise<PendingView[] | Refusal> {
  return readAs(gateway, caller, "anyone", (state, person, time) =>
    [...pendingChanges(state).values()].flatMap((pending) => {
      const mayDecline = maySign(state, person, pending.change);
      const lapse = lapseOfChange(state, pending, time);
      if (lapse === "expired" || !(mayDecline || hasRole(person, "auditor"))) return [];
      const mayCountersign = mayDecline && !lapse && pending.proposer !== caller.person;
      const recoverable = mayDecline && !lapse && !mayCountersign && mayRecover(state, pending.change);
      return [
        {
          ...pending,
          expires: pending.time + PENDING_CHANGE_MS,
          lapse,
          mayDecline,
          mayCountersign,
          mayRecover: recoverable,
        },
      ];
    }),
  );
}

/** One pending change, with the draft that its second signer signs. */
export async function readPendingChange(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
): Promise<{ pending: PendingView; draft: Draft } | Refusal> {
  const all = await listPendingChanges(gateway, caller);
  if (isRefusal(all)) return all;
  const pending = all.find((candidate) => candidate.id === id);
  if (!pending) {
    const hidden = pendingChanges(gateway.peek()).get(id);
    return hidden && !lapseOfChange(gateway.peek(), hidden, gateway.now())
      ? refuse("forbidden", "wrong_role", "Only those who could sign it, and auditors, can see what it is.")
      : refuse("absent", "not_found", "This change is no longer pending");
  }
  const { change, index, replaces } = pending;
  const attachments = (await readEntry(gateway.store.db, gateway.id, index))?.attachments ?? {};
  const claim = { realm: gateway.peek().identity!.genesis, kind: change.kind, subject: id, replaces };
  return {
    pending,
    draft: { text: canonical(change), attachments, claim, alone: changeDefinition(change).alone === true },
  };
}
