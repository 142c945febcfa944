import type { Gateway } from "../../engine/gateway";
import type { Payee } from "../../kernel/state";

/** The registered payees that hold each of some accounts, by the account's tag. */
export function payeesByAccount(gateway: Gateway, tags: string[]): Promise<Map<string, Payee[]>> {
  return gateway.read(
    ({ payees, payeesByAccount: ids }) =>
      new Map(tags.map((tag) => [tag, (ids.get(tag) ?? []).map((id) => payees.get(id)!)])),
  );
}
