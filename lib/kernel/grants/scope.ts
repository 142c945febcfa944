import type { Reason } from "../approvals/obligation";
import type { Operation } from "../catalogue/operation";
import type { Params } from "../catalogue/param";
import type { Grant } from "./grant";
import { allows, permissionFor, type Permission } from "./terms";

interface PayeeScope {
  id: string;
  groups: string[];
  country: string;
}

/** An action with what the register and the bank say about it. */
interface Reach {
  operation: Operation;
  params: Params;
  payee: PayeeScope | undefined;
  /** The account behind the bank record that the action names. */
  recordAccount: string | undefined;
  fromPlan: boolean;
}

export function allowsPayee(permission: Permission, payee: Omit<PayeeScope, "country">): boolean {
  return (
    allows(permission.payees, payee.id) || payee.groups.some((group) => allows(permission.payeeGroups, group))
  );
}

function faultIn(
  permission: Permission,
  { operation, params, payee, recordAccount }: Reach,
): string | undefined {
  if (recordAccount !== undefined && !allows(permission.accounts, recordAccount))
    return "account_not_granted";
  for (const name of operation.order) {
    const value = params[name];
    if (typeof value !== "string") continue;
    const { type } = operation.params[name]!;
    if (type === "account" && !allows(permission.accounts, value)) return "account_not_granted";
    if (type === "choice" && !allows(permission.choices?.[name], value)) return "choice_not_granted";
  }
  if (payee && !allowsPayee(permission, payee)) return "payee_not_granted";
  if (payee && !allows(permission.countries, payee.country)) return "country_not_granted";
  return undefined;
}

/** The first link that does not cover the action, and why. Every link is checked at every use. */
export function outOfScope(chain: Grant[], reach: Reach): Reason | undefined {
  for (const { id, terms } of chain) {
    const permission = permissionFor(terms, reach.operation.name);
    if (!permission) return { code: "operation_not_granted", grant: id };
    const code = terms.plansOnly && !reach.fromPlan ? "plans_only" : faultIn(permission, reach);
    if (code) return { code, grant: id };
  }
  return undefined;
}

/**
 * A permission to refund or repair need name no countries, since the money goes where the bank's record says.
 * Where it names none and the agent supplies the account, the countries of the link's other permissions hold.
 */
export function outsideCountries(
  chain: Grant[],
  operation: string,
  { country, isUnvouched }: { country: string; isUnvouched?: boolean },
): Reason | undefined {
  const namesCountries = ({ countries = [] }: Permission) => countries === "any" || countries.length > 0;
  const outside = chain.find(({ terms }) => {
    const own = permissionFor(terms, operation)!;
    const binding = (namesCountries(own) || !isUnvouched ? [own] : terms.permissions).filter(namesCountries);
    return binding.length > 0 && !binding.some(({ countries }) => allows(countries, country));
  });
  return outside && { code: "country_not_granted", grant: outside.id };
}
