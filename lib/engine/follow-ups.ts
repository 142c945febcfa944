import { isEntry, type Entry } from "../kernel/all-commands";
import { releaseTimeOf } from "../kernel/intents/delay";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { hasUnspentToken } from "../kernel/intents/revalidate";
import { tokenClaimsOf } from "../kernel/intents/ruling";
import type { RealmState } from "../kernel/state";
import { GATEWAY_EXECUTOR, tokenSigningInput } from "../kernel/tokens/token";
import { batchesDue, dueFor } from "./due";
import type { Dependencies, Submission } from "./gateway";
import { oversightDue } from "./oversight-due";

type Signing = Pick<Dependencies, "crypto" | "keyring">;
type Spending = Pick<Dependencies, "sending">;

/** The JWS of an intent's token, in its two parts. */
export function signToken({ crypto, keyring }: Signing, state: RealmState, intent: OpenIntent) {
  const { kid } = intent.token!;
  const signer = keyring.find(state.tokenKeys.find((held) => held.kid === kid)!.key);
  if (!signer) throw new Error("The realm's token key is not among this server's keys");
  const signingInput = tokenSigningInput(crypto, kid, tokenClaimsOf(state, intent));
  return { signingInput, signature: crypto.toBase64(signer.sign(signingInput), "base64url") };
}

const CHECKS_FRESH_MS = 5 * 60_000;

/**
 * Its record, and whoever it pays, were last checked when it began to wait, or at its latest approval. If a date, a freeze or a
 * slow review has come between, `runReleases` mints it, and asks first.
 */
export function needsFreshChecks(intent: OpenIntent, time: number): boolean {
  const { proposal, status, waitingSince, approvals } = intent;
  if (!proposal.facts?.payee && !proposal.facts?.lookUp) return false;
  if (status === "scheduled" && releaseTimeOf(intent) > 0) return true;
  return time - Math.max(waitingSince, ...approvals.map((approval) => approval.time)) > CHECKS_FRESH_MS;
}

export function dueAtOnce(state: RealmState, intent: OpenIntent, time: number) {
  const command = dueFor(state, intent, time);
  return command?.kind === "token.mint" && needsFreshChecks(intent, time) ? undefined : command;
}

/** What those of these intents that are open call for by now. */
export function dueForIntents(state: RealmState, ids: string[], time: number): Submission[] {
  return ids.flatMap((id) => {
    const intent = state.intents.get(id);
    const command = intent && dueAtOnce(state, intent, time);
    return command ? { command } : [];
  });
}

/** What batches, tests and probations call for by now. */
export const dueBeyondIntents = (state: RealmState, time: number): Submission[] =>
  [...batchesDue(state, time), ...oversightDue(state, time)].map((command) => ({ command }));

const everythingDue = (state: RealmState, time: number) => [
  ...dueForIntents(state, [...state.intents.keys()], time),
  ...dueBeyondIntents(state, time),
];

function afterIntent({ sending }: Spending, state: RealmState, entry: Entry): Submission[] {
  const intent = entry.intent === undefined ? undefined : state.intents.get(entry.intent);
  if (!intent) return [];
  if (hasUnspentToken(intent) && intent.token!.executor === GATEWAY_EXECUTOR) {
    const spend = sending?.spendAtOnce?.(state, intent);
    return spend ? [spend] : [];
  }
  const command = dueAtOnce(state, intent, entry.time);
  return command ? [{ command }] : [];
}

/** The commands that an entry leads to. The first of them are decided at once, and committed with it. */
export function followUpsOf(dependencies: Spending, state: RealmState, entry: Entry): Submission[] {
  if (isEntry(entry, "change.sign")) return entry.outcome.made ? everythingDue(state, entry.time) : [];
  if (isEntry(entry, "directory.revoke")) return everythingDue(state, entry.time);
  if (isEntry(entry, "batch.vote") || isEntry(entry, "stop") || isEntry(entry, "rules.upgrade"))
    return everythingDue(state, entry.time);
  return afterIntent(dependencies, state, entry);
}
