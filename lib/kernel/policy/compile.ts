import { annotationFaults, summarize } from "./annotations";
import type { CedarHost } from "./cedar";
import type { CompiledPolicy, PolicyResult, RuleSummary } from "./contract";
import { conditionsOf, readsOf } from "./expression";
import { createMatcher } from "./matcher";
import { parseRule, type ParsedRule } from "./parse";
import { toCedarRequest } from "./request";
import { splitRules } from "./source";

const UNANSWERED: PolicyResult = { effect: "deny", code: "policy_error", rules: [] };

/** Any error denies, then a plain forbid; obligations count only for what some rule permits. */
export function conclude(matched: readonly RuleSummary[], failed: readonly RuleSummary[]): PolicyResult {
  const idsOf = (rules: readonly RuleSummary[]) => rules.map(({ id }) => id).sort();
  if (failed.length > 0) return { effect: "deny", code: "policy_error", rules: idsOf(failed) };
  const forbidding = matched.filter(
    ({ effect, obligations }) => effect === "forbid" && obligations.length === 0,
  );
  if (forbidding.length > 0) return { effect: "deny", code: "forbidden", rules: idsOf(forbidding) };
  if (!matched.some(({ effect }) => effect === "permit"))
    return { effect: "deny", code: "no_permit", rules: [] };
  const sorted = matched.toSorted((left, right) => (left.id < right.id ? -1 : 1));
  return { effect: "allow", rules: idsOf(sorted), obligations: sorted.flatMap((rule) => rule.obligations) };
}

function readsParams({ json }: ParsedRule): boolean {
  return conditionsOf(json)
    .flatMap(readsOf)
    .some(({ path }) => path[0] === "context" && (path[1] ?? "params") === "params");
}

/** Text that does not parse compiles to a policy that denies everything. */
export function compilePolicy(host: CedarHost, text: string): CompiledPolicy {
  const results = splitRules(text).map((source) => parseRule(host, source));
  const parsed = results.filter(
    (result): result is ParsedRule => "json" in result && annotationFaults(result.json).next().done === true,
  );
  if (parsed.length < results.length) return { rules: new Map(), evaluate: () => UNANSWERED };

  const summaries = parsed.map(({ json }) => summarize(json));
  const at = (indexes: number[]) => indexes.map((index) => summaries[index]!);
  const match = createMatcher(host, parsed, ({ matched, failed }) => conclude(at(matched), at(failed)));
  const withParams = parsed.some(readsParams);

  return {
    rules: new Map(summaries.map((summary) => [summary.id, summary])),
    evaluate(request) {
      // A verifier must reach the same result, so a failure of the instance gets a second try on a fresh one.
      for (let attempt = 0; attempt < 2; attempt++) {
        try {
          const cedarRequest = toCedarRequest(request, withParams);
          return cedarRequest ? match(cedarRequest) : UNANSWERED;
        } catch {
          continue;
        }
      }
      return UNANSWERED;
    },
  };
}
