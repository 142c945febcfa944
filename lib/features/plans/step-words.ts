import type { Gateway } from "../../engine/gateway";
import { valueText } from "../../formats/param-values";
import { currentOperation } from "../../kernel/lookup";
import { displayMoney } from "../../kernel/money/display";
import { withNames } from "../queue/param-names";
import type { StepView } from "./plan-view";

/** A step as people read it: its operation's title, and its values with names in place of ids. */
export async function wordsOfStep(gateway: Gateway, { operation: name, intent }: StepView, at: number) {
  const operation = currentOperation(gateway.peek(), name)?.definition;
  if (!operation || !intent) return { title: operation?.title ?? name, values: "" };
  const params = await withNames(gateway, operation, intent.action.params, at);
  const values = Object.entries(params).map(([param, value]) => {
    const { label = param, type } = operation.params[param] ?? {};
    return `${label}: ${type === "money" ? displayMoney(String(value)) : valueText(value)}`;
  });
  return { title: operation.title, values: values.join(" · ") };
}
