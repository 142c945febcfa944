import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import { isStructure, type Param, type ParamValue } from "../../kernel/catalogue/param";
import { chainTo, type Grant } from "../../kernel/grants/grant";
import { outOfScope } from "../../kernel/grants/scope";
import { allows, permissionFor } from "../../kernel/grants/terms";
import type { Proposal } from "../../kernel/intents/proposal";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import type { Payee, RealmState } from "../../kernel/state";
import { unattendedLanes } from "./loss-bound";

const PAYEES_TRIED = 3;

/** One way to spend under a grant: everything about an action but its amount. */
export interface Target {
  chain: Grant[];
  operation: string;
  currency: string;
  /** How many times the amount counts. */
  repeats: bigint;
  /** `serial` makes the intent, its texts and its business key new. */
  proposal(minor: bigint, serial: number, time: number): Proposal;
}

function fixedValue(state: RealmState, chain: Grant[], operation: Operation, name: string, time: number) {
  const param: Param = operation.params[name]!;
  const permissions = chain.map(({ terms }) => permissionFor(terms, operation.name));
  const values: Partial<Record<Param["type"], () => ParamValue | undefined>> = {
    account: () =>
      [...state.accounts.keys()].find((id) => permissions.every((link) => allows(link?.accounts, id))),
    boolean: () => false,
    day: () => new Date(time).toISOString().slice(0, 10),
  };
  if (param.type === "integer") return param.min;
  if (param.type === "choice")
    return param.values.find((value) => permissions.every((link) => allows(link?.choices?.[name], value)));
  return values[param.type]?.();
}

/** The oldest details first, since rules tend to hold payments to new ones. */
function payeesFor(state: RealmState, chain: Grant[], operation: Operation): (Payee | undefined)[] {
  if (!paramOfType(operation, "payee")) return [undefined];
  const reach = { operation, params: {}, recordAccount: undefined, fromPlan: false };
  return [...state.payees.values()]
    .filter((payee) => !payee.blocked && !outOfScope(chain, { ...reach, payee }))
    .sort((left, right) => left.accountSince - right.accountSince)
    .slice(0, PAYEES_TRIED);
}

/** Direct, priced intents. An operation on a record is left out, since an agent cannot make those up, and so is one that requires a list or an object. */
export function targetsUnder(state: RealmState, grant: Grant, now: number): Target[] {
  const chain = chainTo(state.grants, grant);
  const agent = state.agents.get(grant.agent)!;
  return unattendedLanes(grant.terms).flatMap(({ operation: name, currency }) => {
    const { definition: operation, version } = currentOperation(state, name)!;
    const { exposure } = operation;
    if (
      !currency ||
      !exposure ||
      operation.class === "read" ||
      paramOfType(operation, "record") ||
      operation.record ||
      Object.values(operation.params).some((param) => isStructure(param) && !param.optional)
    )
      return [];
    const required = operation.order.filter(
      (param) => !operation.params[param]!.optional || operation.params[param]!.type === "payee",
    );
    const fixed = Object.fromEntries(
      required.map((param) => [param, fixedValue(state, chain, operation, param, now)]),
    );

    return payeesFor(state, chain, operation).map((payee) => ({
      chain,
      operation: name,
      currency,
      repeats: BigInt((fixed[exposure.times ?? ""] as number | undefined) ?? 1),
      proposal(minor, serial, time) {
        const unique = serial.toString(16).padStart(32, "0");
        const varying: Partial<Record<Param["type"], string>> = {
          text: unique,
          money: formatMoney({ currency, minor }),
          payee: payee?.id,
        };
        const params = Object.fromEntries(
          required.map((param) => [param, varying[operation.params[param]!.type] ?? fixed[param]]),
        );
        const digest = unique + unique;
        const iat = Math.floor(time / 1000);
        return {
          kind: "intent.propose",
          id: unique,
          agent: agent.id,
          grant: grant.id,
          source: { kind: "envelope", envelope: digest, kid: agent.kid, iat, exp: iat + 60 },
          action: {
            operation: name,
            version,
            params: params as Proposal["action"]["params"],
            key: operation.businessKey && unique,
            digest,
          },
          model: state.agents.get(agent.root)!.models[0],
          facts: payee && { payee: { details: payee.details, nameCheck: "match", screening: "clear" } },
        };
      },
    }));
  });
}
