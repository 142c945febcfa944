import { paramOfType, type Operation } from "../catalogue/operation";
import type { RealmState } from "../state";
import type { MoneyKind } from "./money-kind";

export const moneyMovedBy = ({ connectors }: RealmState, { connector }: Operation): MoneyKind =>
  connectors.get(connector)?.type === "sandbox" ? "play" : "real";

const debitsAccount = (operation: Operation) =>
  operation.exposure !== undefined &&
  (operation.bankRecord !== undefined || paramOfType(operation, "account") !== undefined);

/**
 * What a bank's files speak of. A file does not say, so they are real from when the realm has a connector
 * for payment files, or has pointed any operation that debits an account away from the sandbox.
 */
export function moneyInFiles(state: RealmState): MoneyKind {
  for (const { type } of state.connectors.values()) if (type === "iso20022") return "real";
  for (const versions of state.operations.values()) {
    if (
      versions.some(
        ({ definition }) => moneyMovedBy(state, definition) === "real" && debitsAccount(definition),
      )
    )
      return "real";
  }
  return "play";
}
