import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { accountsOf } from "../../kernel/bank/accounts";
import { stillStands } from "../../kernel/catalogue/amended-details";
import { displayAccount } from "../../kernel/catalogue/bank-account";
import { paramOfType } from "../../kernel/catalogue/operation";
import type { Proposal } from "../../kernel/intents/proposal";
import { operationOf } from "../../kernel/lookup";
import { profileAt } from "../payees/profile-at";

/** The names and numbers of the realm's own accounts that these intents name, by id, as they were at entry `at`. */
export async function accountsNamedBy(gateway: Gateway, proposals: Proposal[], at: number) {
  const accounts: Record<string, { name: string; number: string }> = {};
  for (const id of new Set(proposals.flatMap((proposal) => accountsOf(gateway.peek(), proposal)))) {
    const content = await profileAt(gateway, "account", id, at);
    const profile = content === undefined ? undefined : profileIn<"account">(content);
    if (profile) accounts[id] = { name: profile.name, number: displayAccount(profile.account) };
  }
  return accounts;
}

/** What the register says of an intent's payee, if `details` are still its current ones. */
export async function payeeRecordOf(gateway: Gateway, { action }: Proposal, details: string | undefined) {
  const state = gateway.peek();
  const payee = state.payees.get(
    String(action.params[paramOfType(operationOf(state, action), "payee") ?? ""] ?? ""),
  );
  if (!payee || !stillStands(payee, details)) return undefined;
  const { id, verification, accountChanged, accountSince, changedBy } = payee;
  const versions = await gateway.store.db.profile.findMany({
    where: { realm: gateway.id, kind: "payee", id },
    orderBy: { entry: "desc" },
    take: 20,
  });
  const [current, ...earlier] = versions.map(({ content }) =>
    displayAccount(profileIn<"payee">(content).account),
  );
  const formerAccount = accountChanged ? earlier.find((number) => number !== current) : undefined;
  return { id, verification, accountChanged, accountSince, changedBy, formerAccount };
}
