import { countrySpecs } from "ibantools";
import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isPlanRead, paramOfType, type Operation } from "../../kernel/catalogue/operation";
import { keysOf } from "../../kernel/grants/keys";
import { allowsPayee } from "../../kernel/grants/scope";
import { permissionSchema, type Permission, type Terms } from "../../kernel/grants/terms";
import { currentOperations } from "../../kernel/lookup";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { findPayees, payeeGroupsOf } from "../payees/find-payees";
import { profileNames, termNames } from "./names";

export interface Named {
  value: string;
  label: string;
  /** Offered only to someone who searches for it. */
  rare?: boolean;
}

/** An operation, as much of it as a grant constrains. */
export interface Grantable {
  name: string;
  title: string;
  isRead: boolean;
  /** A read that only plans make, and that never waits for a person. */
  provided: boolean;
  priced: boolean;
  hasAccount: boolean;
  hasPayee: boolean;
  /** What a window can be per. */
  keys: string[];
  choices: { name: string; label: string; values: string[] }[];
}

export function grantable(operation: Operation): Grantable {
  const { name, title, params, order } = operation;
  // A provider names no account or payee, but answers only about those that the grant does.
  const provided = isPlanRead(operation);
  const isScoped = provided || operation.service === "reserve";
  return {
    name,
    title,
    isRead: operation.class === "read",
    provided,
    priced: operation.exposure !== undefined,
    hasAccount: isScoped || Boolean(paramOfType(operation, "account") ?? paramOfType(operation, "record")),
    hasPayee: isScoped || Boolean(paramOfType(operation, "payee")),
    keys: operation.class === "read" ? [] : keysOf(operation),
    choices: order.flatMap((param) => {
      const found = params[param]!;
      return found.type === "choice" ? [{ name: param, label: found.label, values: found.values }] : [];
    }),
  };
}

const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region" });

export const named = (names: Map<string, string>): Named[] =>
  [...names].map(([value, label]) => ({ value, label }));

/** What a grant can name. Of the payees it has only those that `terms` list, and `searchPayees` finds the rest. */
export async function readGrantables(gateway: Gateway, caller: PersonCaller, terms: Terms | undefined) {
  const found = await readAs(gateway, caller, ["admin"], (state, _person, time) => {
    const countries = new Set(state.settings.homeCountries);
    for (const { country } of state.payees.values()) countries.add(country);
    return {
      time,
      timeZone: state.calendar.timeZone,
      baseCurrency: state.rates?.base,
      accountCurrencies: Object.fromEntries(
        [...state.accounts.values()].map(({ id, currency }) => [id, currency]),
      ),
      operations: currentOperations(state).map(grantable),
      agents: [...state.agents.values()].flatMap(({ id, root, name }) =>
        id === root ? [{ value: id, label: name }] : [],
      ),
      currencies: [...new Set([...state.accounts.values()].map(({ currency }) => currency))],
      payeeGroups: payeeGroupsOf(state),
      countries: [...new Set([...[...countries].sort(), ...Object.keys(countrySpecs)])].map((value) => ({
        value,
        label: `${COUNTRY_NAMES.of(value)} (${value})`,
        rare: !countries.has(value),
      })),
    };
  });
  if (isRefusal(found)) return found;
  const { payees } = await termNames(gateway, [terms]);
  return { ...found, accounts: named(await profileNames(gateway, "account")), payees: named(payees) };
}

export type Grantables = Exclude<Awaited<ReturnType<typeof readGrantables>>, Refusal>;

const searchSchema = z.object({
  q: z.string().max(140),
  /** The parent's permission, if there is a parent. */
  within: permissionSchema.optional(),
});

export async function searchPayees(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Named[] | Refusal> {
  const search = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(searchSchema, input);
  return isRefusal(search) ? search : payeesWithin(gateway, search.within, search.q);
}

export async function payeesWithin(
  gateway: Gateway,
  permission: Permission | undefined,
  q: string,
): Promise<Named[]> {
  const { rows } = await findPayees(gateway, {
    q,
    keep: permission && ((payee) => allowsPayee(permission, payee)),
  });
  return rows.map(({ id, profile }) => ({ value: id, label: profile.name }));
}
