import type { Context } from "@cedar-policy/cedar-wasm/nodejs";
import type { Params } from "../catalogue/param";
import { MAX_MINOR, money } from "../money/money";
import type { CedarRequest } from "./cedar";
import type { PolicyRequest } from "./contract";

const REALM = { type: "Realm", id: "this" };

function readable(values: Params, typeOf: (name: string) => string, hidden: string[] = []): Context {
  const context: Context = {};
  for (const [name, value] of Object.entries(values)) {
    if (hidden.includes(typeOf(name))) continue;
    if (typeOf(name) === "money") {
      const { minor, currency } = money(value as string);
      context[name] = { minor: Number(minor), currency };
    } else context[name] = value as string | number | boolean;
  }
  return context;
}

const HIDDEN = ["text", "bills", "list", "object"];

const paramsOf = ({ operation, params }: PolicyRequest) =>
  readable(params, (name) => operation.params[name]?.type ?? "text", HIDDEN);

/** The request as schema.ts describes it, or undefined if Cedar would round its amount. */
export function toCedarRequest(request: PolicyRequest, withParams = true): CedarRequest | undefined {
  const { operation, exposure, payee, extras } = request;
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
  if (payee) context.payee = Object.assign({}, payee, extras?.payee);
  if (extras) {
    // With no rate, an amount may be worth anything.
    context.base = extras.base ?? Number(MAX_MINOR);
    context.inEuros = extras.inEuros;
    context.account = extras.account;
    context.time = extras.time;
    context.case = extras.case;
  }
  if (request.record)
    context.record = readable(request.record, (name) => operation.record!.facts[name]!.type);
  return {
    principal: { type: "Agent", id: request.agent },
    action: { type: "Action", id: operation.name },
    resource: REALM,
    context,
    attributes: extras?.agent ?? {},
  };
}
