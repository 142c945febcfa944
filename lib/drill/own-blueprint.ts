import { chainTo, lapseOf, type Grant } from "../kernel/grants/grant";
import { allowsPayee } from "../kernel/grants/scope";
import { allows, limitIn, permissionFor } from "../kernel/grants/terms";
import { currentOperations } from "../kernel/lookup";
import type { RealmState } from "../kernel/state";
import { SEND, type Blueprint, type ChainDesign } from "./blueprint";

function designOf(state: RealmState, chain: Grant[]): ChainDesign | undefined {
  const permissions = chain.flatMap(({ terms }) =>
    terms.plansOnly ? [] : (permissionFor(terms, SEND) ?? []),
  );
  if (permissions.length < chain.length) return undefined;
  const account = [...state.accounts.values()].find(({ id, currency }) =>
    permissions.every(({ accounts, limits }) => allows(accounts, id) && limitIn(limits, currency)),
  );
  const payee = [...state.payees.values()].find((each) =>
    permissions.every(
      (may) => !each.blocked && allowsPayee(may, each) && allows(may.countries, each.country),
    ),
  );
  if (!account || !payee) return undefined;
  const links = chain.map(({ agent, terms }, position) => {
    const permission = permissions[position]!;
    // Every payee in the copy banks in Germany, at a bank that does not exist.
    const countries = permission.countries === "any" ? ("any" as const) : ["DE"];
    return { agent, depth: terms.depth, permission: { ...permission, countries } };
  });
  return { links, from: account.id, payee: payee.id, currency: account.currency };
}

/** A realm's policy, catalogue and live payment grants. It holds ids, and no name, account number or key. */
export function blueprintOf(state: RealmState, time: number): Blueprint {
  const designs = [...state.grants.values()]
    .map((grant) => chainTo(state.grants, grant))
    .filter((chain) => !lapseOf(chain, time) && chain.every(({ issuers }) => issuers.length > 0))
    .flatMap((chain) => designOf(state, chain) ?? []);
  if (designs.length === 0)
    throw new Error(
      `No live grant lets an agent use ${SEND} on a registered payee, so there is nothing to drill`,
    );
  const distinct = (ids: string[]) => [...new Set(ids)];
  return {
    own: true,
    readByRules: [
      { kind: "attributes.set", attributes: state.attributes },
      ...(state.rates
        ? [{ kind: "rates.set", base: state.rates.base, rates: state.rates.rates } as const]
        : []),
    ],
    operations: currentOperations(state),
    policy: state.policy.text,
    weights: state.policy.weights,
    groups: [...state.groups.keys()],
    agents: distinct(designs.flatMap(({ links }) => links.map(({ agent }) => agent))),
    accounts: distinct(designs.map(({ from }) => from)).map((id) => ({
      id,
      currency: state.accounts.get(id)!.currency,
    })),
    payees: distinct(designs.map(({ payee }) => payee)).map((id) => ({
      id,
      groups: state.payees.get(id)!.groups,
    })),
    chain: (random) => random.pick(designs),
  };
}
