import type { Gateway } from "../../engine/gateway";
import { accountsOf } from "../../kernel/bank/accounts";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import type { CheckedIntent } from "../../kernel/intents/normal-form";
import { freezeOn } from "../../kernel/stops/freeze-on";

/** What would keep something from being paid, although it is approved. */
export type Caution = "realm_frozen" | "agent_frozen" | "operation_frozen" | "insufficient_funds";

/** Procura knows no balances but the sandbox's. */
export async function readCautions(gateway: Gateway): Promise<(lines: CheckedIntent[]) => Caution[]> {
  const rows = await gateway.store.db.sandboxAccount.findMany({
    where: { realm: gateway.id, id: { in: [...gateway.peek().accounts.keys()] } },
  });
  const state = gateway.peek();

  function overdraws(lines: CheckedIntent[]): boolean {
    const left = new Map(
      rows.map(({ id, currency, balanceMinor }) => [`${id} ${currency}`, BigInt(balanceMinor)]),
    );
    return lines.some(({ operation, proposal, exposure }) => {
      // A standing order is paid bit by bit, from what the account holds then.
      if (!exposure || operation.exposure?.times || moneyMovedBy(state, operation) !== "play") return false;
      const key = `${accountsOf(state, proposal)[0]} ${exposure.currency}`;
      return left.has(key) && left.set(key, left.get(key)! - exposure.minor).get(key)! < 0n;
    });
  }

  return (lines) => [
    ...new Set(lines.flatMap((line) => (freezeOn(state, line)?.code as Caution | undefined) ?? [])),
    ...(overdraws(lines) ? ["insufficient_funds" as const] : []),
  ];
}
