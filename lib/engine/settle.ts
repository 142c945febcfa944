import type { ConnectorAnswer } from "../adapters/connectors/connector";
import { newSalt } from "../adapters/keys/salt";
import { attach, contentsOf } from "../kernel/crypto/attachment";
import type { Gateway } from "./gateway";

/** Logs what a connector answered. The answer's body is an attachment, since it may hold names. */
export function settle(
  gateway: Gateway,
  intent: string,
  { status, code, result, settlement }: ConnectorAnswer,
) {
  const body = result === undefined ? undefined : attach(gateway.crypto, newSalt(), JSON.stringify(result));
  return gateway.submit({
    command: { kind: "intent.settle", intent, status, code, result: body?.digest, settlement },
    attachments: body && contentsOf(body),
  });
}
