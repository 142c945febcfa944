import type { Context } from "@cedar-policy/cedar-wasm/nodejs";
import { MAX_MINOR, money } from "../money/money";
import type { CedarRequest } from "./cedar";
import type { PolicyRequest } from "./contract";

const REALM = { type: "Realm", id: "this" };

function paramsOf({ operation, params }: PolicyRequest): Context {
  const readable: Context = {};
  for (const name of operation.order) {
    const value = params[name];
    const { type } = operation.params[name]!;
    if (value === undefined || type === "text") continue;
    if (type === "money") {
      const { minor, currency } = money(value as string);
      readable[name] = { minor: Number(minor), currency };
    } else readable[name] = value;
  }
  return readable;
}

/** The request as schema.ts describes it, or undefined if Cedar would round its amount. */
export function toCedarRequest(request: PolicyRequest, withParams = true): CedarRequest | undefined {
  const { operation, exposure, payee } = request;
  if (exposure && exposure.minor > MAX_MINOR) return undefined;
  const context: Context = {
    amount: exposure ? Number(exposure.minor) : 0,
    currency: exposure?.currency ?? "",
    risk: request.risk,
    probation: request.probation,
    duplicate: request.duplicate,
    subAgent: request.subAgent,
    class: operation.class,
    source: request.source,
    origins: request.origins,
    params: withParams ? paramsOf(request) : {},
  };
  if (payee) context.payee = payee;
  return {
    principal: { type: "Agent", id: request.agent },
    action: { type: "Action", id: operation.name },
    resource: REALM,
    context,
  };
}
