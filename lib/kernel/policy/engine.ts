import { LRUCache } from "lru-cache";
import type { Operation } from "../catalogue/operation";
import { hostCedar, type CedarHost, type LoadCedar } from "./cedar";
import { compilePolicy } from "./compile";
import type { CompiledPolicy, PolicyProblem } from "./contract";
import { validatePolicy } from "./validate";

export function createPolicyEngine(loadCedar: LoadCedar): PolicyEngine {
  const host = hostCedar(loadCedar);
  const compiled = new LRUCache<string, CompiledPolicy>({
    max: 16,
    memoMethod: (text) => compilePolicy(host, text),
  });
  let last: { text: string; policy: CompiledPolicy } | undefined;
  return {
    validate: (text, operations) => validatePolicy(host, text, operations),
    compile(text) {
      // The cache's key may be an equal copy of the text, which a look-up would compare to its end every time.
      last = { text, policy: last?.text === text ? last.policy : compiled.memo(text) };
      return last.policy;
    },
    cedar: host,
  };
}

/** Cedar, as the realm uses it. Every call is deterministic. */
export interface PolicyEngine {
  /** Everything that would stop this text from being published over these operations. */
  validate(text: string, operations: readonly Operation[]): PolicyProblem[];
  /** For text that has been validated. Compiling the same text again is cheap. */
  compile(text: string): CompiledPolicy;
  /** For editors, which read rules that are not valid yet. */
  cedar: CedarHost;
}
