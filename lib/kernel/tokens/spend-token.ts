import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { spendOn } from "../grants/limits";
import { exchangeShares, meterReads, rememberShares, sharesOf } from "../grants/shares";
import { moveIntent } from "../intents/lifecycle";
import { intentIdSchema } from "../intents/proposal";
import { hasUnspentToken, revalidate } from "../intents/revalidate";
import { tokenClaimsOf } from "../intents/ruling";
import { tallyReads } from "../intents/tallies";
import { chainOf } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import { noteSpend } from "../tlog/punctuality";
import { checkSpendRequest } from "./executors";
import { blockOnToken, isCheckedAgain } from "./last-check";
import { GATEWAY_EXECUTOR, tokenSigningInput } from "./token";

const stopped = (code: string) => refuse("conflict", code, "The token can no longer be spent");

/** The checks at the last moment. Its entry is committed before the connector is called. */
export const spendToken = defineCommand({
  schema: z.strictObject({
    executor: idSchema,
    intent: intentIdSchema,
    kind: z.literal("token.spend"),
    /** The digest of the object that holds an outside executor's signed request. */
    request: digestSchema.optional(),
    /** A random name for the gateway process that spends, by which it knows its own spends after a failed commit. */
    sender: z.string().max(32).optional(),
    /** The third part of the token. The first two follow from the intent. */
    signature: z.string().length(86),
  }),
  type: "token.spent",
  intent: (command) => command.intent,
  reads(state, command) {
    const intent = state.intents.get(command.intent);
    if (!intent) return [];
    return (isCheckedAgain(state, intent) ? tallyReads : meterReads)(state, intent.proposal);
  },
  decide(state, command, context): { status: "executing" } | Refusal {
    const { crypto, time } = context;
    const intent = state.intents.get(command.intent);
    if (!intent || !hasUnspentToken(intent))
      return refuse("conflict", "token_not_spendable", "This intent has no unspent token");
    const { executor, kid } = intent.token!;
    if (command.executor !== executor)
      return refuse("forbidden", "wrong_executor", "The token is for another executor");
    const key = state.tokenKeys.find((held) => held.kid === kid)?.key;
    const signature = crypto.fromBase64(command.signature, "base64url");
    const signingInput = tokenSigningInput(crypto, kid, tokenClaimsOf(state, intent));
    if (!key || !signature || !crypto.verify(key, signingInput, signature))
      return refuse("forbidden", "bad_token", "The token was not minted for this action");
    const unsigned =
      executor !== GATEWAY_EXECUTOR &&
      checkSpendRequest(state, command, `${signingInput}.${command.signature}`, context);
    if (unsigned) return unsigned;
    const checked = revalidate(state, intent, time);
    const ground = "ground" in checked ? checked.ground : blockOnToken(state, intent, checked, context);
    return ground ? stopped(ground.code) : { status: "executing" };
  },
  remember: (history, state, entry) =>
    rememberShares(history, state, state.intents.get(entry.command.intent)!.proposal, entry),
  apply(state, { command, outcome, index, time }) {
    const intent = state.intents.get(command.intent)!;
    const spentBy = command.request ?? command.sender;
    if (spentBy) intent.token = { ...intent.token!, spentBy };
    // Budgets, windows and rates may have changed since the token was minted. It has just been checked against them.
    const held = intent.reservation!;
    const taken = sharesOf(state, intent.proposal, held.unattended);
    exchangeShares(state, { held, taken, spentAt: time });
    held.shares = taken;
    spendOn(chainOf(state, intent.grant), held, time);
    noteSpend(state.evidence.punctuality, index, time);
    moveIntent(state, intent, outcome.status);
  },
});
