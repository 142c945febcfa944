import type { Origin } from "../../policy/contract";
import { Checker, Exhausted, whole, type Known, type Site } from "../check/checker";
import { checkExpression } from "../check/expression";
import { checkHeader } from "../check/header";
import { join, originsOf } from "../check/labels";
import { isOutboundText } from "../check/operation-call";
import { checkFunction, expand, freshScope } from "../check/routine";
import { hidesOperation } from "../check/variables";
import { exposureWithin, type Bound } from "./bound";
import type { Refused } from "./diagnostics";
import { placeOf, START, type InputType, type LoweredPlan, type Position } from "./form";
import { MAX_CROSSINGS } from "./limits";
import { link, type Unit } from "./link";
import { originNames, PRIVATE } from "./origins";
import type { Provision, Surface } from "./surface";

/** A place where the plan calls an operation, as an approver and the policy see it. */
export interface OperationCall {
  site: string;
  operation: string;
  class: "read" | "effect" | "emit";
  declassifies: boolean;
  library?: string;
  line: number;
  /** Of its arguments, and of whatever decides that it happens. */
  origins: Origin[];
  /** Private bank data can reach its outbound text. */
  discloses: boolean;
  /** The plan carries on if this is turned down. */
  attempted?: true;
  args: { name: string; origins: Origin[]; known?: Known; money?: true }[];
}

/** What admission proved. Plain JSON. */
export interface Proof {
  exposure: Record<string, string>;
  /** By effect or emission. The inverse of an effect has the same bound again. */
  bounds: Record<string, Bound>;
  /** The most calls of each declared operation on any path. */
  calls: Record<string, number>;
  crossings: OperationCall[];
  inputs: Record<string, InputType>;
  /** The digest of every library in the closure of its imports. */
  libraries: Record<string, string>;
  /** The origins of what the plan returns. */
  returns: Origin[];
  steps: number;
  /** It calls `today()`. */
  dated?: true;
}

declare const admitted: unique symbol;

/** Only `admit` makes one, and the interpreter takes nothing else. */
export interface AdmittedPlan {
  readonly [admitted]: true;
  admitted: true;
  proof: Proof;
  /** The version of the rules that admitted it. It runs under that one to its end. */
  rules: number;
  plan: LoweredPlan;
  unit: Unit;
  provisions: ReadonlyMap<string, { provision: Provision; inverse: Provision | undefined }>;
}

/**
 * The one gate. It has no options and does not know who is asking: whichever door a plan came through, and
 * whoever wrote it, it gets the same checks against the same surface.
 */
export function admit(plan: LoweredPlan, surface: Surface): AdmittedPlan | Refused {
  const checker = new Checker(surface, checkExpression);
  const { diagnostics } = checker;
  try {
    checkHeader(checker, plan);
    const { unit, pins } = link(plan, surface.libraries, diagnostics);
    checker.counts = checker.none;
    if (plan.main.params.length > 0) checker.refuse("mainParams", plan.main.at);
    const results = expand(checker, plan.main, freshScope(unit), []);
    const returns = results.map(whole).reduce(join, checker.survival);
    const calls = checkCounts(checker);
    const crossings = [...checker.sites].map(([id, site]) => crossingAt(checker, id, site));
    const { steps } = checker;
    checkUncalled(checker, plan, unit);
    if (diagnostics.any) return diagnostics.refusal();

    const proof: Proof = {
      ...boundsOf(checker),
      calls,
      crossings,
      inputs: Object.fromEntries([...checker.inputs].map(([name, { type }]) => [name, type])),
      libraries: pins,
      returns: originNames(originsOf(returns)),
      steps,
      ...(checker.isDated && { dated: true }),
    };
    return {
      admitted: true,
      proof,
      rules: surface.rules,
      plan,
      unit,
      provisions: checker.declared,
    } as unknown as AdmittedPlan;
  } catch (error) {
    if (error instanceof Exhausted) return diagnostics.refusal();
    throw error;
  }
}

function checkCounts(checker: Checker): Proof["calls"] {
  const lastCalls = new Map<string, Position>();
  for (const { provision, entry } of checker.sites.values()) lastCalls.set(provision.operation.name, entry);
  const calls: Proof["calls"] = {};
  let all = 0;
  for (const [key, { index, bound }] of checker.declared) {
    const count = (calls[key] = checker.counts![index]!);
    const at = lastCalls.get(key) ?? START;
    all += count;
    if (bound && count > bound.calls) checker.refuse("calls", at, [`calls: ${count}`]);
    else if (count > 0 && all > MAX_CROSSINGS) checker.refuse("crossings", at);
  }
  return calls;
}

function crossingAt(checker: Checker, id: string, site: Site): OperationCall {
  const { provision, library } = site;
  const args = [...site.args].map(([name, { label, known }]) => ({ name, origins: originsOf(label), known }));
  const [disclosing] =
    [...site.args].find(([name, { told }]) => originsOf(told) & PRIVATE && isOutboundText(provision, name)) ??
    [];
  const discloses = disclosing !== undefined;
  if (discloses && !checker.surface.mayDisclose)
    checker.about(disclosing, () => checker.refuse("disclosure", site.entry));
  return {
    site: id,
    operation: provision.operation.name,
    class: provision.operation.class,
    declassifies: provision.service.declassifies ?? false,
    ...(library !== undefined && { library }),
    line: placeOf(site.at).line,
    origins: originNames(args.reduce((all, { origins }) => all | origins, originsOf(site.control))),
    discloses,
    ...(site.isAttempted && { attempted: true }),
    args: args.map(({ name, origins, known }) => ({
      name,
      origins: originNames(origins),
      ...(known && { known }),
      ...(provision.operation.params[name]?.type === "money" && { money: true }),
    })),
  };
}

/** A function that nothing calls never runs, but it may no more name an ungranted operation than one that does. */
function checkUncalled(checker: Checker, plan: LoweredPlan, unit: Unit): void {
  const imported = new Map(plan.imports.map(({ as, at }) => [as, at]));
  for (const [name, target] of unit.functions) {
    const at = imported.get(name) ?? target.routine.at;
    if (hidesOperation(checker, name)) checker.refuse("shadowing", at);
    if (!checker.expanded.has(target.routine)) checkFunction(checker, target, [], at);
  }
}

function boundsOf({ declared }: Checker): Pick<Proof, "bounds" | "exposure"> {
  const bounds: Proof["bounds"] = {};
  const priced: Bound[] = [];
  for (const [key, { bound, inverse }] of declared) {
    if (!bound) continue;
    bounds[key] = bound;
    priced.push(...(inverse?.operation.exposure ? [bound, bound] : [bound]));
  }
  return { bounds, exposure: exposureWithin(priced) };
}
