import { hash } from "node:crypto";
import { z } from "zod";
import { valueSchema } from "../kernel/catalogue/action";
import type { OperationView } from "../kernel/catalogue/operation";
import type { Param, Params } from "../kernel/catalogue/param";
import type { Limit, Permission } from "../kernel/grants/terms";
import type { Agent } from "./agent";
import { defineTool, type AgentTool, type ToolCall } from "./tool";
import type { Keyed } from "./tool-keys";
import { resultOf } from "./tool-result";

const MAX_NAME = 64;
const MAX_LISTED = 50;
const REPEATED =
  "This repeats an earlier call, so nothing new was done. To act again on purpose, raise _attempt.";

/** `payments_send`. A name that two operations could share, or that providers would refuse, ends in a digest. */
export function toolNameOf(operation: string): string {
  const name = operation.replace(".", "_");
  if (!operation.includes("_") && !operation.startsWith("procura.") && name.length <= MAX_NAME) return name;
  return `${name.slice(0, MAX_NAME - 9)}-${hash("sha256", operation).slice(0, 8)}`;
}

/** What the grant lists is only shown. The gateway does the refusing, so that it is logged. */
function argumentOf(name: string, param: Param, { accounts, payees, payeeGroups, choices }: Permission) {
  const [allowed, hint] =
    {
      account: [accounts, "The id of an account"],
      payee: [payeeGroups?.length ? undefined : payees, "The id of a payee, from procura_find_payees"],
      record: [undefined, "The id of a bank record, from procura_find_records"],
      bills: [undefined, "The numbers of the bills that it settles, from procura_find_bills"],
      day: [undefined, "YYYY-MM-DD. procura_today gives the date"],
      choice: [choices?.[name]],
      money: [undefined, 'A decimal and a currency, as in "1250.00 EUR"'],
    }[param.type as string] ?? [];
  const listed = Array.isArray(allowed) && allowed.length > 0 && allowed.length <= MAX_LISTED;
  const description = [param.label, param.description ?? hint].filter(Boolean).join(". ");
  const schema = valueSchema(param).meta({ description, ...(listed && { enum: allowed }) });
  return param.optional ? schema.optional() : schema;
}

function describeLimits({ limits, unattended }: Permission): string {
  const capsOf = (list: Limit[]) => list.flatMap(({ each }) => each ?? []).join(" or ");
  const held =
    unattended.length === 0
      ? "Each call waits for a person."
      : capsOf(unattended) && `Above ${capsOf(unattended)} it waits for a person.`;
  return [held, capsOf(limits) && `Above ${capsOf(limits)} it is denied.`].join(" ");
}

export interface Tooling {
  agent: Agent;
  keyed: Keyed;
  /** What every tool that acts takes besides its own arguments. */
  extra: z.ZodRawShape;
  onBehalfOf: string | undefined;
}

/** Separates those from a tool's own arguments. */
export function splitExtras({ onBehalfOf }: Tooling, input: object, { signal }: ToolCall) {
  const { _reason, _attempt = 1, _onBehalfOf, ...own } = input as Params;
  const options = {
    summary: _reason as string | undefined,
    onBehalfOf: onBehalfOf ?? (_onBehalfOf as string | undefined),
    signal,
  };
  return { own, attempt: _attempt, options };
}

export function operationTool(
  tooling: Tooling,
  name: string,
  operation: OperationView,
  permission: Permission,
): AgentTool {
  const { agent, keyed, extra } = tooling;
  const readOnly = operation.class === "read";
  const shape = Object.fromEntries(
    operation.order.map((name) => [name, argumentOf(name, operation.params[name]!, permission)]),
  );
  const schema = z.strictObject({ ...shape, ...(!readOnly && extra) });
  const about = {
    name,
    title: operation.title,
    description:
      `${operation.description || operation.title} ${readOnly ? "" : describeLimits(permission)}`.trim(),
    readOnly,
  };
  return defineTool(about, schema, async (input, call, asSpelled) => {
    const { own: params, attempt, options } = splitExtras(tooling, input, call);
    // What is signed is the model's own spelling, which a client that knows no currencies can check.
    const action = { operation: operation.name, params: splitExtras(tooling, asSpelled, call).own };
    // A read that is asked for again wants today's answer.
    if (readOnly) return resultOf(await agent.propose(action, options));
    return keyed({ action: { ...action, params }, attempt }, call, async (idempotencyKey) => {
      const intent = await agent.propose(action, {
        ...options,
        idempotencyKey,
        markRepeat: "_attempt" in extra,
      });
      const { isError, value } = resultOf(intent);
      return { isError, value: intent.repeated ? { ...value, repeated: REPEATED } : value };
    });
  });
}
