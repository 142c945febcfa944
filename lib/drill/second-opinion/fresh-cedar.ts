import type { LoadCedar } from "../../kernel/policy/cedar";
import { createPolicyEngine, type PolicyEngine } from "../../kernel/policy/engine";
import { asPermit } from "../../kernel/policy/source";

/** Puts every request to Cedar against every rule. The gateway's engine leaves rules out and remembers answers. */
export function freshPolicyEngine(loadCedar: LoadCedar, onAsked: () => void): PolicyEngine {
  return createPolicyEngine(loadCedar, (host, rules, conclude) => {
    const texts = Object.fromEntries(rules.map((rule, position) => [position, asPermit(rule)]));
    return (request) => {
      onAsked();
      const answer = host.authorize(texts, request);
      if (answer.type === "failure") throw new Error(`Cedar refused a request: ${answer.errors[0]?.message}`);
      const { reason, errors } = answer.response.diagnostics;
      return conclude({
        matched: reason.map(Number),
        failed: errors.map(({ policyId }) => Number(policyId)),
      });
    };
  });
}
