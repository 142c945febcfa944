import { danglingNames } from "../../features/policy/describe";
import { standardOperations } from "../../formats/standard-operations";
import type { Change } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import { DEFAULT_WEIGHTS } from "../../kernel/intents/risk-score";
import { currentOperation, currentOperations } from "../../kernel/lookup";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { publicKeyOf } from "../../sdk/keys";
import type { Cast } from "../cast";
import type { KeyOf } from "./keys";
import type { ConfigFile } from "./read-config";

const WITHIN_GRANT = `@id("within-grant")
@reason("The action lies within the agent's grant")
permit (principal, action, resource);
`;

export const isSame = (held: object | undefined, wanted: object) =>
  held && canonical(held) === canonical(wanted);

/** Brings the realm's connectors, operations and rules into line with the file. */
export async function matchCatalogue(cast: Cast, config: ConfigFile, keyOf: KeyOf): Promise<void> {
  const { gateway } = cast;
  const rules = config.rules ?? WITHIN_GRANT;
  // A standard operation that the file no longer overrides goes back to the sandbox bank.
  const standard = standardOperations("sandbox").filter(({ name }) => !config.operations[name]);
  const operations = [...Object.values(config.operations), ...standard];
  const others = currentOperations(gateway.peek()).filter(
    ({ name }) => !operations.some((one) => one.name === name),
  );
  const [problem] = gateway.policy.validate(rules, [...others, ...operations]);
  if (problem) throw config.faultAt(["rules"], problem.message, problem.line);

  async function make(change: Change, path: string[]) {
    const made = await cast.change(change);
    if (isRefusal(made))
      throw config.faultAt([...path, ...(made.field?.split(".").slice(1) ?? [])], made.message);
  }
  const publish = async (text: string) => {
    if (gateway.peek().policy.text !== text)
      orThrow(await cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS }));
  };

  for (const [id, given] of Object.entries(config.connectors)) {
    const connector =
      given.type === "executor"
        ? { ...given, key: given.key ?? publicKeyOf(keyOf(`executor-${id}`)) }
        : given;
    if (!isSame(gateway.peek().connectors.get(id), connector))
      await make({ kind: "connector.set", connector }, ["connectors", id]);
  }
  for (const operation of operations) {
    const state = gateway.peek();
    if (isSame(currentOperation(state, operation.name)?.definition, operation)) continue;
    const next = [...currentOperations(state).filter(({ name }) => name !== operation.name), operation];
    // The old rules may name a parameter that is going. No rules at all permit nothing.
    if (gateway.policy.validate(state.policy.text, next).length > 0) await publish("");
    await make({ kind: "operation.define", operation }, ["operations", operation.name]);
  }
  await publish(rules);
  // Not a mistake in the file: the group or panel can still be made in the console.
  const { groups, oversight } = gateway.peek();
  const compiled = gateway.policy.compile(rules).rules.values();
  for (const warning of danglingNames(compiled, [...groups.keys()], [...oversight.panels.keys()]))
    gateway.log.warn(warning);
}
