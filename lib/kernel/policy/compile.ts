import { annotationFaults, summarize } from "./annotations";
import { asPayment, boundAsPayment, PAYMENT } from "./as-payment";
import type { CedarHost, CedarRequest } from "./cedar";
import type { CompiledPolicy, PolicyRequest, PolicyResult, RuleSummary } from "./contract";
import { conditionsOf, readsOf } from "./expression";
import { createMatcher } from "./matcher";
import { actionsOf } from "./mistakes";
import { parseRule, type ParsedRule } from "./parse";
import { toCedarRequest } from "./request";
import { splitRules } from "./source";
import { stepThrough, type Steps } from "./steps";

const UNANSWERED: PolicyResult = { effect: "deny", code: "policy_error", rules: [] };

const denies = ({ effect, obligations }: RuleSummary) => effect === "forbid" && obligations.length === 0;

/** Any error denies, then a plain forbid; obligations count only for what some rule permits. */
export function conclude(matched: readonly RuleSummary[], failed: readonly RuleSummary[]): PolicyResult {
  const idsOf = (rules: readonly RuleSummary[]) => rules.map(({ id }) => id).sort();
  if (failed.length > 0) return { effect: "deny", code: "policy_error", rules: idsOf(failed) };
  const forbidding = matched.filter(denies);
  if (forbidding.length > 0) return { effect: "deny", code: "forbidden", rules: idsOf(forbidding) };
  if (!matched.some(({ effect }) => effect === "permit"))
    return { effect: "deny", code: "no_permit", rules: [] };
  const sorted = matched.toSorted((left, right) => (left.id < right.id ? -1 : 1));
  return { effect: "allow", rules: idsOf(sorted), obligations: sorted.flatMap((rule) => rule.obligations) };
}

/** The members of `context` that a rule reads. An empty name stands for all of them. */
const membersReadBy = ({ json }: ParsedRule) =>
  conditionsOf(json)
    .flatMap(readsOf)
    .flatMap(({ path: [variable, member = ""] }) => (variable === "context" ? member : []));

/** Text that does not parse compiles to a policy that denies everything. */
export function* compilePolicy(
  host: CedarHost,
  text: string,
  matcherOf = createMatcher,
): Steps<CompiledPolicy> {
  const results = yield* stepThrough(splitRules(text), (source) => parseRule(host, source));
  const parsed = results.filter(
    (result): result is ParsedRule => "json" in result && annotationFaults(result.json).next().done === true,
  );
  if (parsed.length < results.length)
    return { rules: new Map(), reads: () => false, evaluate: () => UNANSWERED };

  const summaries = yield* stepThrough(parsed, ({ json }) => summarize(json));
  const rules = new Map(summaries.map((summary) => [summary.id, summary]));
  const at = (indexes: number[]) => indexes.map((index) => summaries[index]!);
  const match = matcherOf(host, parsed, ({ matched, failed }) => conclude(at(matched), at(failed)));
  const members = yield* stepThrough(parsed, membersReadBy);
  const read = new Set(members.flat());
  const reads = (name: string) => read.has(name) || read.has("");
  const withParams = reads("params");

  const onBase = (index: number) => members[index]!.some((name) => name === "base" || name === "");
  const scopesOnBase = parsed.filter((_rule, index) => onBase(index)).map(({ json }) => actionsOf(json));
  const lacksRate = ({ extras, operation }: PolicyRequest) =>
    extras &&
    extras.base === undefined &&
    scopesOnBase.some((names) => names?.includes(operation.name) ?? true);
  // An amount with no rate gets every hold that the largest amount would, and a person in place of a denial.
  const matchWithoutRate = matcherOf(
    host,
    reads("base") ? parsed : [],
    ({ matched, failed }): PolicyResult => {
      const result = conclude(
        at(matched.filter((index) => !(onBase(index) && denies(summaries[index]!)))),
        at(failed),
      );
      return result.effect === "allow" ? { ...result, lacksRate: true } : result;
    },
  );

  const scopes = parsed.map(({ json }) => actionsOf(json));
  const onPayments = [...parsed.keys()].filter(
    (index) => summaries[index]!.effect === "forbid" && scopes[index]?.includes(PAYMENT),
  );
  const matchAsPayment = matcherOf(
    host,
    onPayments.map((index) => parsed[index]!),
    (matches) => matches,
  );

  /** Since version 2. A rule that names the action's own operation too has been asked already. */
  function alsoAsPayment(result: PolicyResult, request: PolicyRequest, asked: CedarRequest): PolicyResult {
    const { operation, extras, payee } = request;
    const bound = onPayments.length > 0 && extras && payee && boundAsPayment(operation);
    if (!bound || result.effect === "deny") return result;
    const isDenial = (index: number) => denies(summaries[index]!);
    const onlyAsksWhoActs = (index: number) => members[index]!.length === 0;
    const binds = (index: number) =>
      !scopes[index]!.includes(operation.name) &&
      !(bound === "refund" && isDenial(index) && onlyAsksWhoActs(index));
    const among = (places: number[]) => places.map((place) => onPayments[place]!).filter(binds);
    const matches = matchAsPayment(asPayment(asked, request));
    const [matched, failed] = [among(matches.matched), among(matches.failed)];
    const needsRate = (index: number) => extras.base === undefined && onBase(index);
    // A hold on a parameter that only the plain payment has cannot be asked, and so applies.
    const applying = [
      ...matched.filter((index) => !(isDenial(index) && needsRate(index))),
      ...failed.filter((index) => !isDenial(index)),
    ];
    const own = result.rules.map((id) => rules.get(id)!);
    const whole = conclude([...own, ...at(applying)], at(failed.filter(isDenial)));
    const isUnpriced = result.lacksRate ?? onPayments.some((index) => needsRate(index) && binds(index));
    return isUnpriced && whole.effect === "allow" ? { ...whole, lacksRate: true } : whole;
  }

  return {
    rules,
    reads,
    evaluate(request) {
      // A verifier must reach the same result, so a failure of the instance gets a second try on a fresh one.
      for (let attempt = 0; attempt < 2; attempt++) {
        try {
          const cedarRequest = toCedarRequest(request, withParams);
          if (!cedarRequest) return UNANSWERED;
          const result = (lacksRate(request) ? matchWithoutRate : match)(cedarRequest);
          return alsoAsPayment(result, request, cedarRequest);
        } catch {
          continue;
        }
      }
      return UNANSWERED;
    },
  };
}
