import type { Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { CedarRequest } from "./cedar";
import {
  comparisonOf,
  conditionsOf,
  nodeOf,
  pathOf,
  presenceOf,
  type Literal,
  type Path,
} from "./expression";
import { lookUp, Missing, OPAQUE } from "./lookup";

/** A question about a request. It answers undefined where Cedar might report an error instead. */
export interface Probe {
  /** Probes with one name ask the same thing. */
  name: string;
  ask(request: CedarRequest): Literal | undefined;
}

/** When a rule's earlier guards hold and this probe gives another answer, the rule neither matches nor fails. */
interface Guard {
  probe: Probe;
  answer: Literal;
  /** It rules little out, and is only there to show that a later guard is reached without an error. */
  passing?: boolean;
}

function probeAt(kind: string, path: Path, answer: (value: unknown) => Literal | undefined): Probe {
  return { name: JSON.stringify([kind, path]), ask: (request) => answer(lookUp(request, path)) };
}

function scopeGuard(rule: PolicyJson, variable: "action" | "principal"): Guard[] {
  const scope = rule[variable];
  if (scope.op !== "==" || !("entity" in scope)) return [];
  const { id } = "__entity" in scope.entity ? scope.entity.__entity : scope.entity;
  return [{ probe: { name: variable, ask: (request) => request[variable].id }, answer: id }];
}

function conditionGuard(condition: Expr): Guard | undefined {
  const flag = pathOf(condition);
  if (flag) {
    return {
      probe: probeAt("flag", flag, (value) => (typeof value === "boolean" ? value : undefined)),
      answer: true,
    };
  }
  const present = presenceOf(condition);
  if (present) {
    // Only the attributes after `has` may be absent without an error.
    const from = pathOf(nodeOf(condition)[1].left)!.length;
    const probe = probeAt(`has from ${from}`, present, (value) => {
      if (value instanceof Missing) return value.depth >= from ? false : undefined;
      return value === OPAQUE ? undefined : true;
    });
    return { probe, answer: true, passing: true };
  }
  const comparison = comparisonOf(condition);
  if (!comparison) return undefined;
  const { path, operator, literals } = comparison;
  const scalar = (value: unknown) =>
    typeof value === "object" || value === OPAQUE ? undefined : (value as Literal);
  if (operator === "==") return { probe: probeAt("equals", path, scalar), answer: literals[0]! };
  if (operator === "!=" || operator === "oneOf") {
    const probe = probeAt("scalar", path, (value) => scalar(value) !== undefined || undefined);
    return { probe, answer: true, passing: true };
  }
  if (typeof literals[0] !== "number") return undefined;
  const probe = probeAt("number", path, (value) => typeof value === "number" || undefined);
  return { probe, answer: true, passing: true };
}

/** The literal tests with which a rule begins, up to the first condition of a shape not known here. */
export function guardsOf(rule: PolicyJson): Guard[] {
  const guards = [...scopeGuard(rule, "action"), ...scopeGuard(rule, "principal")];
  for (const condition of conditionsOf(rule)) {
    const guard = conditionGuard(condition);
    if (!guard) break;
    guards.push(guard);
  }
  return guards.slice(0, guards.findLastIndex(({ passing }) => !passing) + 1);
}
