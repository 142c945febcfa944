import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { partsOf, type Change } from "../../kernel/all-changes";
import { currentOperations } from "../../kernel/lookup";
import type { Steps } from "../../kernel/policy/steps";
import { checkingRules } from "./check-rules";

export async function finishInTurns<Result>(steps: Steps<Result>): Promise<Result> {
  const giveWay = takingTurns();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await giveWay();
  }
}

/**
 * Does ahead, and in turns, the work on rules that checking a change takes. The checks themselves cannot pause, and
 * then find their answers remembered. Nothing rests on this but speed.
 */
export async function prepareRules(gateway: Gateway, change: Change): Promise<void> {
  const state = gateway.peek();
  const parts = partsOf(change);
  const text = parts.findLast(
    (part) => part.kind === "policy.publish" || part.kind === "policy.shadow",
  )?.text;
  const declared = parts.findLast((part) => part.kind === "attributes.set")?.attributes;
  const defined = parts.flatMap((part) => (part.kind === "operation.define" ? part.operation : []));
  if (text === undefined && !declared && defined.length === 0) return;
  const operations = new Map([...currentOperations(state), ...defined].map((one) => [one.name, one]));
  const realm = { ...state, attributes: declared ?? state.attributes };
  // What is not checked yet may make no schema, and the checks say why.
  await finishInTurns(
    gateway.policy.prepare(text ?? state.policy.text, [...operations.values()], realm),
  ).catch(() => undefined);
  if (text !== undefined) await finishInTurns(checkingRules(gateway.policy, state, text));
}
