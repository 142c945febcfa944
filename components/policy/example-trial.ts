import type { Vocabulary } from "@/lib/features/policy";
import { exampleValue } from "@/lib/formats/param-values";
import { holdsMoney } from "@/lib/kernel/catalogue/amounts";
import { isSealed, type Param } from "@/lib/kernel/catalogue/param";
import type { Trial } from "@/lib/kernel/policy/cases";

function exampleOf(param: Param, { accounts, payees, currencies }: Vocabulary) {
  const known = { account: accounts, payee: payees }[param.type as string];
  return known?.[0] ?? exampleValue(param, currencies[0]);
}

export function exampleTrial(vocabulary: Vocabulary, name = "payments.send"): Trial {
  const operation = vocabulary.operations.find((each) => each.name === name) ?? vocabulary.operations[0]!;
  const params = Object.entries(operation.params).filter(
    ([, param]) => !param.optional && (!isSealed(param) || holdsMoney(param)),
  );
  return {
    agent: vocabulary.agents[0] ?? "agent",
    operation: operation.name,
    params: Object.fromEntries(params.map(([key, param]) => [key, exampleOf(param, vocabulary)])),
  };
}
