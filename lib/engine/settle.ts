import type { ConnectorAnswer, PendingAnswer } from "../adapters/connectors/connector";
import { newSalt } from "../adapters/keys/salt";
import type { Command } from "../kernel/all-commands";
import { attach, contentsOf } from "../kernel/crypto/attachment";
import { MAX_MISMATCH_LENGTH } from "../kernel/intents/settle-intent";
import { operationOf } from "../kernel/lookup";
import type { Gateway } from "./gateway";

export type Deferral = { status: "deferred" } & Omit<Command<"intent.defer">, "kind" | "intent">;
export type LoggableAnswer = ConnectorAnswer | PendingAnswer | Deferral;

/** A read changes nothing, so there is no outcome for people to find out: it has failed, and can be asked again. */
function outcomeOf(gateway: Gateway, intent: string, answer: ConnectorAnswer): ConnectorAnswer {
  const state = gateway.peek();
  const action = answer.status === "unknown" && state.intents.get(intent)?.proposal.action;
  return action && operationOf(state, action).class === "read"
    ? { ...answer, status: "failed", code: "read_failed" }
    : answer;
}

/** Logs what a connector answered. What it takes from the answer's body is attached, since that may hold names. */
export function settle(gateway: Gateway, intent: string, answer: LoggableAnswer) {
  if (answer.status === "deferred") {
    const { attempt, code, waitSeconds } = answer;
    return gateway.submit({ command: { kind: "intent.defer", intent, attempt, code, waitSeconds } });
  }
  const [result, handle] = [answer.result, answer.handle].map((value) =>
    value === undefined ? undefined : attach(gateway.crypto, newSalt(), JSON.stringify(value)),
  );
  const attached = [result, handle].filter((attachment) => attachment !== undefined);
  const attachments = attached.length > 0 ? contentsOf(...attached) : undefined;
  const common = { intent, result: result?.digest, handle: handle?.digest };
  if (answer.status === "pending")
    return gateway.submit({ command: { kind: "intent.accept", ...common }, attachments });
  const { status, code, settlement } = outcomeOf(gateway, intent, answer);
  const mismatch = answer.mismatch?.slice(0, MAX_MISMATCH_LENGTH).toWellFormed().replaceAll("\0", "");
  return gateway.submit({
    command: { kind: "intent.settle", ...common, status, code, settlement, mismatch },
    attachments,
  });
}
