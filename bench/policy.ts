import { loadNodeCedar } from "../lib/adapters/cedar/node";
import type { Condition } from "../lib/features/policy/conditions";
import { BLANK_RULE, ruleText, type RuleForm } from "../lib/features/policy/form";
import { STARTER_POLICY } from "../lib/features/policy/starter";
import { standardOperations } from "../lib/formats/standard-operations";
import { NO_CASE } from "../lib/kernel/intents/case-facts";
import { UNREMARKABLE_PAYEE, UNREMARKABLE_TIME } from "../lib/kernel/policy/cases";
import type { PolicyRequest } from "../lib/kernel/policy/contract";
import { createPolicyEngine } from "../lib/kernel/policy/engine";
import { extrasOf, NO_DECLARATIONS } from "../lib/kernel/policy/extras";
import { toCedarRequest } from "../lib/kernel/policy/request";

const operations = standardOperations("bank");
const STARTER_RULES = 9;

/** The starter rules, then equal numbers about one agent, one payee, one operation and everything. */
function policyOf(size: number): string {
  const rules = Array.from({ length: size - STARTER_RULES }, (_unused, index) => {
    const subject = index >> 2;
    const above: Condition = {
      attribute: "amount",
      test: ">",
      values: [100_000 + index * 5000],
      currency: "EUR",
    };
    const shapes: Partial<RuleForm>[] = [
      { agent: `agent-${subject}`, conditions: [above] },
      { conditions: [{ attribute: "payee.id", test: "oneOf", values: [`payee-${subject}`] }, above] },
      { operations: [operations[subject % 3]!.name], conditions: [above] },
      { conditions: [{ attribute: "risk", test: ">=", values: [40 + (subject % 6) * 10] }, above] },
    ];
    return ruleText({
      ...BLANK_RULE,
      id: `rule-${index}`,
      stages: [{ groups: ["approvers"], count: 1 }],
      ...shapes[index % 4],
    });
  });
  return [STARTER_POLICY, ...rules].join("\n");
}

/** No two requests are the same: 20 agents, 200 payees, and amounts up to 10,000.00 EUR. */
function requestAt(index: number): PolicyRequest {
  const minor = 1 + ((index * 7919) % 1_000_003);
  const payee = `payee-${index % 200}`;
  const exposure = { minor: BigInt(minor), currency: "EUR" };
  const known = { exposure, account: "operating", attributes: {}, medianMinor: 0n, time: UNREMARKABLE_TIME };
  return {
    agent: `agent-${(index >> 3) % 20}`,
    subAgent: false,
    operation: operations[0]!,
    params: { from: "operating", payee, amount: `${(minor / 100).toFixed(2)} EUR`, reference: "tag" },
    exposure,
    payee: { ...UNREMARKABLE_PAYEE, id: payee, payments: index % 37, detailsAgeDays: index % 900 },
    risk: index % 61,
    probation: false,
    duplicate: false,
    source: "envelope",
    origins: ["author"],
    extras: extrasOf(NO_DECLARATIONS, { ...known, case: NO_CASE }),
  };
}

function cpuMicrosEach<T>(inputs: readonly T[], run: (input: T) => unknown): number {
  const before = process.cpuUsage();
  for (const input of inputs) run(input);
  const { user, system } = process.cpuUsage(before);
  return Number(((user + system) / inputs.length).toPrecision(3));
}

/** CPU time of one evaluation: plain preparsed Cedar, our first thousand requests, and ours once warm. */
export function benchPolicy() {
  const requests = Array.from({ length: 220_000 }, (_unused, index) => requestAt(index));
  const cedar = loadNodeCedar();
  const engine = createPolicyEngine(() => cedar);
  return [10, 100, 1000].map((rules) => {
    const text = policyOf(rules);
    cedar.preparsePolicySet("plain", { staticPolicies: text });
    const plain = (request: PolicyRequest) => {
      const { attributes: _none, ...call } = toCedarRequest(request)!;
      return cedar.statefulIsAuthorized({ ...call, entities: [], preparsedPolicySetId: "plain" });
    };
    requests.slice(0, 20_000 / rules).forEach(plain);
    const plainMicros = cpuMicrosEach(requests.slice(0, 20_000 / rules + 200), plain);
    const publishMillis =
      cpuMicrosEach([text], () => [engine.validate(text, operations), engine.compile(text)]) / 1000;
    const { evaluate } = engine.compile(text);
    const coldMicros = cpuMicrosEach(requests.slice(0, 1000), evaluate);
    requests.slice(1000, 20_000).forEach(evaluate);
    return {
      rules,
      publishMillis,
      plainMicros,
      coldMicros,
      warmMicros: cpuMicrosEach(requests.slice(20_000), evaluate),
    };
  });
}
