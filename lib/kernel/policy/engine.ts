import { LRUCache } from "lru-cache";
import type { Operation } from "../catalogue/operation";
import { hostCedar, type CedarHost, type LoadCedar } from "./cedar";
import { compilePolicy } from "./compile";
import type { CompiledPolicy, Declarations, PolicyProblem } from "./contract";
import { NO_DECLARATIONS } from "./extras";
import type { createMatcher } from "./matcher";
import { validatePolicy } from "./validate";

/** `matcherOf` replaces the matcher that skips rules and remembers answers. */
export function createPolicyEngine(loadCedar: LoadCedar, matcherOf?: typeof createMatcher): PolicyEngine {
  const host = hostCedar(loadCedar);
  const compiled = new LRUCache<string, CompiledPolicy>({
    max: 16,
    memoMethod: (text) => compilePolicy(host, text, matcherOf),
  });
  // A look-up by text compares an equal copy to its end, which is slow for a thousand rules.
  const byObject = new WeakMap<object, CompiledPolicy>();
  return {
    validate: (text, operations, realm = NO_DECLARATIONS) => validatePolicy(host, text, operations, realm),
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
  /** For text that has been validated. Compiling the same text again is cheap. */
  compile(text: string): CompiledPolicy;
  /** `compile` for a state's policy, which a publication replaces and never edits. */
  inForce(policy: { readonly text: string }): CompiledPolicy;
  /** For editors, which read rules that are not valid yet. */
  cedar: CedarHost;
}
