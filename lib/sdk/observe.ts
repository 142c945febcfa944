import { setTimeout } from "node:timers/promises";
import type { Action } from "../kernel/catalogue/action";
import type { Agent } from "./agent";
import { ProcuraError } from "./error";
import type { Intent } from "./wire";

export interface ObserveOptions<Args extends unknown[]> {
  /** The same key always gives the same intent, so a call that is run again is not counted or paid twice. */
  idempotencyKey?: (...args: Args) => string;
  /** How long the tool waits for its report. After that the report goes on in the background. The default is 1. */
  waitSeconds?: number;
  /** Told of each report that was lost or refused. The default is a process warning. */
  onError?: (error: unknown) => void;
}

const warn = (error: unknown) => process.emitWarning(`An action was not reported to Procura: ${error}`);

/** Callers take a tool that returns to have done its work, so every other status is thrown. */
function executed(intent: Intent): Intent {
  if (intent.status === "executed") return intent;
  const why = intent.reasons.map(({ message }) => message).join("; ");
  throw new ProcuraError(
    intent.status,
    `Intent ${intent.id} is ${intent.status}. Do not send it again. ${why}`,
    {
      cause: intent,
    },
  );
}

/**
 * Wraps a tool that acts by its own means. While the agent is observed, each call is reported and the tool runs,
 * whatever Procura would have decided and whether or not it answers. Once the agent is enforced, Procura performs
 * the action in the tool's place.
 */
export function observe<Args extends unknown[], Result>(
  agent: Agent,
  tool: (...args: Args) => Result | Promise<Result>,
  actionOf: (...args: Args) => Action,
  { idempotencyKey, waitSeconds = 1, onError = warn }: ObserveOptions<Args> = {},
): (...args: Args) => Promise<Result | Intent> {
  let isEnforced = false;

  /** Gives the intent if Procura has taken the action on, and "enforced" if it is still to be proposed. */
  async function report(args: Args): Promise<Intent | "observed" | "enforced"> {
    try {
      const intent = await agent.report(actionOf(...args), { idempotencyKey: idempotencyKey?.(...args) });
      isEnforced = false;
      return intent.status === "observed" ? "observed" : intent;
    } catch (error) {
      if (!(error instanceof ProcuraError) || error.code !== "not_observed") throw error;
      isEnforced = true;
      return "enforced";
    }
  }

  async function reportBriefly(args: Args) {
    const waiting = new AbortController();
    const answer = await Promise.race([
      report(args).catch((error: unknown) => void onError(error)),
      setTimeout(waitSeconds * 1000, undefined, { signal: waiting.signal }),
    ]);
    waiting.abort();
    // Another call may have learnt of enforcement in the meantime.
    return answer ?? (isEnforced ? "enforced" : "observed");
  }

  return async (...args) => {
    const answer = await (isEnforced ? report(args) : reportBriefly(args));
    if (answer === "observed") return tool(...args);
    if (answer !== "enforced") return executed(answer);
    return executed(await agent.propose(actionOf(...args), { idempotencyKey: idempotencyKey?.(...args) }));
  };
}
