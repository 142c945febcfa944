import { z } from "zod";
import { defineCommand } from "../command";
import { releaseOn, reserveOn } from "../grants/limits";
import { exchangeShares } from "../grants/shares";
import { chainOf } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import { GATEWAY_EXECUTOR } from "../tokens/token";
import { moveIntent, movesIntent } from "./lifecycle";
import type { OpenIntent } from "./open-intent";
import { intentIdSchema } from "./proposal";
import { connectorCodeSchema } from "./settle-intent";

export const MAX_WAIT_SECONDS = 86_400;

/** The number of the attempt that is under way, or that comes next. */
export const attemptOf = ({ deferred }: Pick<OpenIntent, "deferred">) => (deferred?.attempts ?? 0) + 1;

/**
 * The connector has said that it did not perform the action, and may later. The intent waits as if it had
 * never been handed over: it can be stopped, and its next attempt needs a new token and meets every check.
 */
export const deferIntent = defineCommand({
  schema: z.strictObject({
    /** So that an answer which is logged twice cannot take back a later attempt while that is in flight. */
    attempt: z.int().min(1),
    code: connectorCodeSchema,
    intent: intentIdSchema,
    kind: z.literal("intent.defer"),
    waitSeconds: z.int().min(0).max(MAX_WAIT_SECONDS),
  }),
  since: 2,
  type: "intent.deferred",
  ...movesIntent,
  decide(state, command): { status: "authorized" } | Refusal {
    const intent = state.intents.get(command.intent);
    const isInFlight =
      intent?.status === "executing" &&
      intent.token!.executor === GATEWAY_EXECUTOR &&
      attemptOf(intent) === command.attempt;
    // Once anybody has said that the bank has it, it may have been paid.
    return isInFlight && intent.pendingSince === undefined && !intent.claimed
      ? { status: "authorized" }
      : refuse("conflict", "not_executing", "This attempt is not in flight, or may have been performed");
  },
  apply(state, { command: { intent: id, attempt, code, waitSeconds }, time }) {
    const intent = state.intents.get(id)!;
    const [chain, reservation] = [chainOf(state, intent.grant), intent.reservation!];
    // It counts in the windows of the attempt that is performed.
    releaseOn(chain, reservation);
    exchangeShares(state, { held: reservation, taken: reservation.shares });
    delete reservation.spentAt;
    reserveOn(chain, reservation);
    const { executor, kid } = intent.token!;
    intent.token = { executor, kid, exp: 0 };
    intent.deferred = { attempts: attempt, code, until: time + waitSeconds * 1000 };
    moveIntent(state, intent, "authorized");
  },
});
