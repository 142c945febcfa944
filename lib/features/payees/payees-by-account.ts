import type { Gateway } from "../../engine/gateway";
import type { Payee } from "../../kernel/state";

/** The registered payees that hold each of some accounts, by the account's tag. */
export function payeesByAccount(gateway: Gateway, tags: string[]): Promise<Map<string, Payee[]>> {
  return gateway.read(({ payees }) => {
    const holders = new Map(tags.map((tag) => [tag, [] as Payee[]]));
    for (const payee of payees.values()) holders.get(payee.account)?.push(payee);
    return holders;
  });
}
