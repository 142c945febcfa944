import { admit } from "../../kernel/plans/language/admit";
import type { Diagnostic, Fault } from "../../kernel/plans/language/diagnostics";
import type { Expression, LoweredPlan } from "../../kernel/plans/language/form";
import { MAX_LIST_LENGTH } from "../../kernel/plans/language/limits";
import type { Surface } from "../../kernel/plans/language/surface";

const OF_SIZE: Fault[] = ["steps", "crossings", "calls"];
/** The faults that a plan with shorter lists might not have. */
const isOfSize = ({ fault }: Diagnostic) => OF_SIZE.includes(fault);

/** The plan with no `limit` above `most`. One that is not a literal counts as the longest list. */
function capped(form: LoweredPlan, most: number): LoweredPlan {
  const cap = (limit: Expression): Expression =>
    limit.is === "literal" && Number(limit.value) <= most
      ? limit
      : { is: "literal", at: limit.at, value: most };
  return JSON.parse(JSON.stringify(form), (_key, node: Expression | null) => {
    if (node?.is === "cross" && node.args.is === "record")
      node.args.fields = node.args.fields.map(([name, value]) => [
        name,
        name === "limit" ? cap(value) : value,
      ]);
    return node;
  }) as LoweredPlan;
}

/**
 * Adds, where a plan is too large, the highest `limit` at which it is not. That is found by checking it again,
 * which no decision needs, so it is done only for the author.
 */
export function withFittingLimit(
  form: LoweredPlan,
  surface: Surface,
  diagnostics: Diagnostic[],
): Diagnostic[] {
  if (!diagnostics.some(isOfSize)) return diagnostics;
  function fitsAt(most: number): boolean {
    const result = admit(capped(form, most), surface);
    return result.admitted || !result.diagnostics.some(isOfSize);
  }
  if (!fitsAt(1)) return diagnostics;
  let [fitting, tooMany] = [1, MAX_LIST_LENGTH + 1];
  while (tooMany - fitting > 1) {
    const middle = (fitting + tooMany) >> 1;
    if (fitsAt(middle)) fitting = middle;
    else tooMany = middle;
  }
  return diagnostics.map((diagnostic) => {
    if (!isOfSize(diagnostic)) return diagnostic;
    const limit = `${diagnostic.fits.length > 0 ? "or " : ""}limit: ${fitting}`;
    return { ...diagnostic, fits: [...diagnostic.fits, limit] };
  });
}
