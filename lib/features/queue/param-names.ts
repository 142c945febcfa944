import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { profileAt } from "../payees/profile-at";

/** An action's parameters for reading: payees and accounts go by the names that they had at entry `at`. */
export async function withNames(
  gateway: Gateway,
  operation: Pick<Operation, "params">,
  params: Params,
  at: number,
): Promise<Params> {
  const named = Object.entries(params).map(async ([name, value]) => {
    const type = operation.params[name]?.type;
    const content =
      (type === "payee" || type === "account") && (await profileAt(gateway, type, String(value), at));
    return [name, content ? profileIn(content).name : value];
  });
  return Object.fromEntries(await Promise.all(named)) as Params;
}
