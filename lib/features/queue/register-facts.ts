import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { displayAccount } from "../../kernel/catalogue/bank-account";
import { paramOfType } from "../../kernel/catalogue/operation";
import type { Proposal } from "../../kernel/intents/proposal";
import { operationOf } from "../../kernel/lookup";

/** The names and numbers of the realm's own accounts that these intents name, by id. */
export async function accountsNamedBy(gateway: Gateway, proposals: Proposal[]) {
  const state = gateway.peek();
  const ids = proposals.flatMap(({ action, facts }) => {
    const { order, params } = operationOf(state, action);
    return order
      .filter((name) => params[name]!.type === "account")
      .map((name) => String(action.params[name]))
      .concat(facts?.record?.account ?? []);
  });
  const accounts: Record<string, { name: string; number: string }> = {};
  for (const id of new Set(ids)) {
    const content = await gateway.profile(state.accounts.get(id)?.details ?? "");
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
  if (!payee || payee.details !== details) return undefined;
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
