import { editsFor, namesFor, type NameOf } from "@/lib/features/changes";
import type { Gateway } from "@/lib/features/realm";
import type { Change, ChangeKind } from "@/lib/kernel/all-changes";
import { ACCOUNT_VIEWS } from "../../accounts/change-views";
import { AGENT_VIEWS } from "../../agents/change-views";
import { APPROVAL_VIEWS } from "../../approvals/change-views";
import { BUDGET_VIEWS } from "../../budgets/change-views";
import { CONNECTOR_VIEWS } from "../../connectors/change-views";
import { GRANT_VIEWS } from "../../grants/change-views";
import { LOG_VIEWS } from "../../log/change-views";
import { NOTIFICATION_VIEWS } from "../../notifications/change-views";
import { OPERATION_VIEWS } from "../../operations/change-views";
import { OVERSIGHT_VIEWS } from "../../oversight/change-views";
import { PAYEE_VIEWS } from "../../payees/change-views";
import { PEOPLE_VIEWS } from "../../people/change-views";
import { LIBRARY_VIEWS } from "../../plans/libraries/change-views";
import { POLICY_VIEWS } from "../../policy/change-views";
import { RECONCILIATION_VIEWS } from "../../reconciliation/change-views";
import { SETTINGS_VIEWS } from "../../settings/change-views";
import type { ChangeView, ChangeViews } from "./change-view";
import { CONFIG_VIEWS } from "./config-views";
import { plainFacts } from "./plain-facts";

const VIEWS: ChangeViews = {
  ...ACCOUNT_VIEWS,
  ...AGENT_VIEWS,
  ...APPROVAL_VIEWS,
  ...BUDGET_VIEWS,
  ...CONFIG_VIEWS,
  ...CONNECTOR_VIEWS,
  ...NOTIFICATION_VIEWS,
  ...GRANT_VIEWS,
  ...OPERATION_VIEWS,
  ...PAYEE_VIEWS,
  ...PEOPLE_VIEWS,
  ...POLICY_VIEWS,
  ...OVERSIGHT_VIEWS,
  ...SETTINGS_VIEWS,
  ...RECONCILIATION_VIEWS,
  ...LOG_VIEWS,
  ...LIBRARY_VIEWS,
};

export function viewOf({ kind }: Change): ChangeView<ChangeKind> {
  return VIEWS[kind] as ChangeView<ChangeKind>;
}

/** The fields of a change that its view does not show. */
export function otherFieldsOf(change: Change): Record<string, string> {
  const shown = new Set<string>(["kind", ...viewOf(change).shows]);
  return plainFacts(Object.fromEntries(Object.entries(change).filter(([name]) => !shown.has(name))));
}

/** `entry` is one that signed the change. */
export async function titleOf(gateway: Gateway, change: Change, entry: number): Promise<string> {
  return viewOf(change).title(change, namesFor(gateway, change, entry), editsFor(gateway, entry));
}

/** Two things can share a name, so whoever is about to sign sees each id too. */
export function exactNamesFor(gateway: Gateway, change: Change, entry: number): NameOf {
  const nameOf = namesFor(gateway, change, entry);
  return async (kind, id) => {
    const name = await nameOf(kind, id);
    return name === id ? id : `${name} (${kind === "grant" ? id.slice(0, 12) : id})`;
  };
}

export const exactTitleOf = async (gateway: Gateway, change: Change, entry: number) =>
  viewOf(change).title(change, exactNamesFor(gateway, change, entry), editsFor(gateway, entry));
