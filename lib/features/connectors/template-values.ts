import type { Order } from "../../adapters/connectors/connector";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { valuesOf, type Values } from "../../kernel/catalogue/template";
import { stillOpen } from "./still-open";

/** What an order gives its operation's templates, with the registered details of the accounts that it names. */
export async function templateValuesOf(
  gateway: Gateway,
  { id, action, operation, payee }: Order,
): Promise<Values> {
  const { agent } = stillOpen(gateway, id).proposal;
  const { accounts } = gateway.peek();
  const holders: Parameters<typeof valuesOf>[2] = {};
  for (const [name, value] of Object.entries(action.params)) {
    const { type } = operation.params[name]!;
    if (type === "payee") holders[name] = payee;
    if (type === "account")
      holders[name] = profileIn<"account">((await gateway.profile(accounts.get(value as string)!.details))!);
  }
  return valuesOf(operation.params, { id, agent, params: action.params }, holders);
}
