import type { ConnectorSettings } from "../catalogue/connector";
import type { CheckedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import type { RealmState } from "../state";

const REAL_MONEY: readonly ConnectorSettings["type"][] = ["iso20022", "http", "mcp", "executor"];

/** Real money would go to somebody whom nobody has screened, while the sanctions rule seems to be in force. */
export function isUnscreened(state: RealmState, intent: CheckedIntent): boolean {
  const { counterparty, exposure, operation, proposal } = intent;
  if (!counterparty || !exposure || state.screenedElsewhere) return false;
  const { screening = "not_checked", down } = proposal.facts?.payee ?? {};
  return (
    screening === "not_checked" &&
    !down &&
    REAL_MONEY.includes(state.connectors.get(operation.connector)!.type)
  );
}

/** No approval stands in for a screening. Such an intent is decided again once there is one, or a waiver. */
export const waitsForScreening = ({ obligations }: Pick<OpenIntent, "obligations">) =>
  obligations.some(({ code, rule }) => code === "unscreened" && !rule);

/** Whether an intent will be decided again with nobody asked, once a check answers or a waiver takes effect. */
export const waitsForCheck = (state: RealmState, intent: OpenIntent) =>
  intent.obligations.some(({ code, rule }) => code === "checks_unavailable" && !rule) ||
  (waitsForScreening(intent) && (state.screenedElsewhere || state.checkService !== undefined));
