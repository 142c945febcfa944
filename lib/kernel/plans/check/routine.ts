import type { ExpressionOf, Position, Routine } from "../language/form";
import type { Unit } from "../language/link";
import { OPERATOR } from "../language/origins";
import { BOOLEAN, DAY, INT, NOTHING, NULL } from "../language/types";
import { checkAnnotation } from "./annotation";
import { REFUSED, type Checked, type Checker, type Frame } from "./checker";
import { larger, sequence } from "./counts";
import { join } from "./labels";
import { checkAttempt } from "./operation-call";
import { checkBody, repeatedly } from "./statement";
import { anyOf } from "./values";
import { bindPattern, scoped } from "./variables";

type Scope = Pick<Frame, "unit" | "variables" | "names" | "isTest">;

export const freshScope = (unit: Unit): Scope => ({ unit, variables: new Map(), names: [], isTest: false });

/** Checks a routine for these arguments, adds its calls to the count, and gives all that it can return. */
export function expand(checker: Checker, routine: Routine, scope: Scope, args: Checked[]): Frame["results"] {
  const { frame: outer, counts, control, jumps, narrowing } = checker;
  const { unit, variables, names, isTest } = scope;
  const caller = join(outer?.caller ?? 0, control);
  const frame: Frame = {
    unit,
    variables,
    names,
    isTest,
    caller,
    results: [],
    returned: undefined,
    loop: undefined,
  };
  Object.assign(checker, { frame, counts: checker.none, control: 0 });
  const { mark } = narrowing;
  checker.spend(routine.at, 1 + routine.params.length, 1 + routine.params.length);
  scoped(checker, () => {
    routine.params.forEach((param, index) => bindPattern(checker, param, args[index] ?? REFUSED));
    checkBody(checker, routine.body);
  });
  narrowing.forget(mark);

  const { results } = frame;
  const fallen = results.length === 0 && checker.surface.rules >= 2 ? NOTHING : NULL;
  if (checker.counts)
    results.push({ type: isTest ? BOOLEAN : fallen, label: checker.control, at: routine.at });
  if (routine.returns) for (const { type } of results) checkAnnotation(checker, type, routine.returns);
  const inside = larger(checker.counts, frame.returned);
  Object.assign(checker, { frame: outer, counts: sequence(counts, inside), control, jumps });
  return results;
}

/** A function is checked afresh at each call, so its counts, lengths and origins are those of that call. */
export function checkFunction(
  checker: Checker,
  { unit, routine }: { unit: Unit; routine: Routine },
  args: Checked[],
  at: Position,
): Checked {
  if (checker.active.has(routine)) return checker.refuse("recursion", at);
  const { entry } = checker;
  if (unit.library !== undefined) checker.entry ??= at;
  checker.active.add(routine);
  checker.expanded.add(routine);
  const result = anyOf(checker, expand(checker, routine, freshScope(unit), args));
  checker.active.delete(routine);
  checker.entry = entry;
  return result;
}

export function checkCall(checker: Checker, { name, args, at }: ExpressionOf<"call">): Checked {
  const target = checker.frame.unit.functions.get(name);
  // These names are not reserved, so a plan that already uses them for its own keeps its meaning.
  if (!target && checker.surface.rules >= 2) {
    if (name === "attempt") return checkAttempt(checker, args, at);
    if (name === "today") {
      checker.isDated = true;
      return args.length === 0 ? { type: DAY, label: OPERATOR } : checker.refuse("arguments", at);
    }
  }
  const values = args.map((argument) => checker.expression(argument));
  if (!target)
    return checker.frame.variables.has(name) ? checker.refuse("functionValue", at) : checker.ungranted(at);
  if (values.length !== target.routine.params.length) return checker.refuse("arguments", at);
  return checkFunction(checker, target, values, at);
}

export function checkCallback(
  checker: Checker,
  callback: Routine,
  item: Checked,
  turns: number,
  isTest: boolean,
) {
  if (callback.params.length > 2) return checker.refuse("arguments", callback.at);
  const { unit, variables, names } = checker.frame;
  const { control } = checker;
  checker.callbacks++;
  const results = repeatedly(checker, item.label, Math.max(1, turns), () =>
    expand(checker, callback, { unit, variables, names, isTest }, [item, { type: INT, label: item.label }]),
  );
  checker.callbacks--;
  checker.control = control;
  return anyOf(checker, results);
}
