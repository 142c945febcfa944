import { LRUCache } from "lru-cache";
import type { Operation } from "../catalogue/operation";
import { hostCedar, type CedarHost, type LoadCedar } from "./cedar";
import { compilePolicy } from "./compile";
import type { CompiledPolicy, Declarations, PolicyProblem } from "./contract";
import { NO_DECLARATIONS } from "./extras";
import type { createMatcher } from "./matcher";
import { finish, type Steps } from "./steps";
import { validatePolicy } from "./validate";

/** `matcherOf` replaces the matcher that skips rules and remembers answers. */
export function createPolicyEngine(loadCedar: LoadCedar, matcherOf?: typeof createMatcher): PolicyEngine {
  const host = hostCedar(loadCedar);
  const compiled = new LRUCache<string, CompiledPolicy>({
    max: 16,
    memoMethod: (text) => finish(compilePolicy(host, text, matcherOf)),
  });
  const validated = new LRUCache<string, PolicyProblem[]>({ max: 8 });

  function* validating(text: string, operations: readonly Operation[], realm = NO_DECLARATIONS) {
    const inOrder = operations.toSorted((left, right) => (left.name < right.name ? -1 : 1));
    const asked = JSON.stringify([inOrder, realm.rules, realm.attributes]) + text;
    const problems = validated.get(asked) ?? (yield* validatePolicy(host, text, operations, realm));
    validated.set(asked, problems);
    return [...problems];
  }

  // A look-up by text compares an equal copy to its end, which is slow for a thousand rules.
  const byObject = new WeakMap<object, CompiledPolicy>();
  return {
    validate: (...asked) => finish(validating(...asked)),
    *prepare(text, operations, realm) {
      const problems = yield* validating(text, operations, realm);
      if (problems.length === 0 && !compiled.has(text))
        compiled.set(text, yield* compilePolicy(host, text, matcherOf));
      return problems;
    },
    compile: (text) => compiled.memo(text),
    inForce(policy) {
      if (!byObject.has(policy)) byObject.set(policy, compiled.memo(policy.text));
      return byObject.get(policy)!;
    },
    cedar: host,
  };
}

/** Cedar, as the realm uses it. Every call is deterministic. */
export interface PolicyEngine {
  /** Everything that would stop this text from being published over these operations. */
  validate(text: string, operations: readonly Operation[], realm?: Declarations): PolicyProblem[];
  /** `validate` in steps. Afterwards it, and `compile` for valid text, answer at once. */
  prepare(text: string, operations: readonly Operation[], realm?: Declarations): Steps<PolicyProblem[]>;
  /** For text that has been validated. Compiling the same text again is cheap. */
  compile(text: string): CompiledPolicy;
  /** `compile` for a state's policy, which a publication replaces and never edits. */
  inForce(policy: { readonly text: string }): CompiledPolicy;
  /** For editors, which read rules that are not valid yet. */
  cedar: CedarHost;
}
