import { blockOnSending } from "../../engine/block-on-sending";
import { batchesDue, dueFor } from "../../engine/due";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { checkedDetailsOf } from "../../kernel/intents/recheck-payee";
import { tokenClaimsOf } from "../../kernel/intents/ruling";
import { isRefusal } from "../../kernel/refusal";
import { GATEWAY_EXECUTOR, tokenSigningInput } from "../../kernel/tokens/token";
import { checkFacts } from "./facts";
import type { Checks } from "./model/acts";
import { accountIn, deed, perform, short, submit, tell, type Deed, type Realm } from "./realm";

// The entries that nobody signs. Whoever runs the gateway may write any of them at any time, or never.

/** What the timers would log for an intent now. */
export function due({ log, time }: Realm, intent: OpenIntent): Deed[] {
  const command = dueFor(log.state, intent, time);
  if (!command) return [];
  const { id } = intent.proposal;
  const isRefused = command.kind === "intent.settle" && command.status === "failed";
  return [
    deed(`the gateway logs ${command.kind} for ${short(id)}`, command, () =>
      isRefused ? [{ is: "reported", id, word: "refused", uploader: undefined }] : [],
    ),
  ];
}

export function runTimers(realm: Realm): void {
  for (const intent of [...realm.log.state.intents.values()]) perform(realm, due(realm, intent));
  for (const command of batchesDue(realm.log.state, realm.time))
    perform(realm, [deed(`the gateway chases batch ${short(command.subject.id)}`, command)]);
}

export const mint = (intent: string): Deed =>
  deed(`the gateway mints a token for ${short(intent)}`, { intent, kind: "token.mint" });

/** The order that the connector would be given, from the register as it is now. */
function handing({ log: { state } }: Realm, { proposal: { id, action, facts } }: OpenIntent) {
  const amounts = [action.params.amount, action.params.fee ?? 0];
  const account = facts?.record?.creditor ?? state.payees.get(String(action.params.payee))?.account ?? "";
  const each = amounts.reduce<number>((sum, amount) => sum + parseInt(String(amount)), 0);
  const euros = each * Number(action.params.payments ?? 1);
  return { is: "handed" as const, id, euros, account: accountIn(account) };
}

/** The operator holds the token key, so this signs whatever token the intent has when it is done. */
export const spend = (id: string): Deed => ({
  says: `the gateway hands ${short(id)} to the bank`,
  do(realm) {
    const { crypto, signerWith } = realm.stage;
    const intent = realm.log.state.intents.get(id);
    if (!intent?.token) return undefined;
    const { kid } = intent.token;
    const signed = signerWith(kid).sign(
      tokenSigningInput(crypto, kid, tokenClaimsOf(realm.log.state, intent)),
    );
    const signature = crypto.toBase64(signed, "base64url");
    const entry = submit(realm, { executor: GATEWAY_EXECUTOR, intent: id, kind: "token.spend", signature });
    if (!isRefusal(entry)) tell(realm, handing(realm, intent));
    return entry;
  },
});

/** Pays if the kernel lets it, whether or not anything is due, and closes nothing. */
export function press(realm: Realm, { status, proposal: { id } }: OpenIntent): void {
  if (status === "executing" || status === "unknown") return;
  if (status === "authorized" && perform(realm, [spend(id)])) return;
  if (perform(realm, [mint(id)])) perform(realm, [spend(id)]);
}

export function pressAll(realm: Realm): void {
  for (const intent of [...realm.log.state.intents.values()]) press(realm, intent);
}

/** A further attempt to send, which logs nothing. */
export const resend = (id: string): Deed => ({
  says: `the gateway tries to send ${short(id)} again`,
  do(realm) {
    const intent = realm.log.state.intents.get(id);
    if (intent?.reservation?.spentAt && !blockOnSending(realm.log.state, intent, realm.time))
      tell(realm, { is: "handed again", id });
    return undefined;
  },
});

export function recheck(intent: OpenIntent, checks: Checks): Deed[] {
  const { id, facts } = intent.proposal;
  const payee = checkFacts(checkedDetailsOf(intent)!, checks, facts?.payee?.country);
  return [
    deed(
      `the checks of ${short(id)} now say name: ${checks.name}, screening: ${checks.screening}`,
      { kind: "intent.recheck", intent: id, payee },
      () => [{ is: "checked", id, checks }],
    ),
  ];
}
