import type { Vocabulary } from "@/lib/features/policy";
import type { Param } from "@/lib/kernel/catalogue/param";
import type { Trial } from "@/lib/kernel/policy/cases";

function exampleOf(param: Param, { accounts, payees, currencies }: Vocabulary) {
  if (param.type === "choice") return param.values[0]!;
  if (param.type === "integer") return param.min;
  const examples = {
    account: accounts[0] ?? "main",
    payee: payees[0] ?? "supplier",
    money: `1000 ${currencies[0] ?? "EUR"}`,
    record: "record-1",
    standingOrder: "0".repeat(32),
    day: "2030-01-01",
    boolean: false,
    text: "",
    bills: "",
  };
  return examples[param.type];
}

export function exampleTrial(vocabulary: Vocabulary, name = "payments.send"): Trial {
  const operation = vocabulary.operations.find((each) => each.name === name) ?? vocabulary.operations[0]!;
  const params = Object.entries(operation.params).filter(
    ([, { optional, type }]) => !optional && type !== "text" && type !== "bills",
  );
  return {
    agent: vocabulary.agents[0] ?? "agent",
    operation: operation.name,
    params: Object.fromEntries(params.map(([key, param]) => [key, exampleOf(param, vocabulary)])),
  };
}
