import type { Grantable, Grantables, Named } from "@/lib/features/grants";
import type { LimitKind } from "@/lib/kernel/grants/limits";
import { allows, permissionFor, type Allowed, type Permission, type Terms } from "@/lib/kernel/grants/terms";

export interface Choosable {
  options: Named[];
  any: boolean;
}

/** What the form offers for one operation. For a child it is only what the parent allows. */
export interface Offer {
  operation: Grantable;
  parent: Permission | undefined;
  /** An operation that is not priced has the one currency `undefined`. */
  currencies: Record<LimitKind, (string | undefined)[]>;
  accounts: Choosable;
  /** Only those whose names are known without searching. */
  payees: Choosable;
  payeeGroups: Named[];
  countries: Choosable;
  choices: Record<string, Choosable>;
  /** What a newly added permission starts from. */
  initial: Permission;
}

const plain = (values: string[]) => values.map((value) => ({ value, label: value }));

function offerOf(operation: Grantable, grantables: Grantables, parent: Permission | undefined): Offer {
  const within = (options: Named[], allowed: Allowed): Choosable => ({
    options: parent ? options.filter(({ value }) => allows(allowed, value)) : options,
    any: !parent || allowed === "any",
  });
  const usual = operation.priced ? grantables.currencies : [undefined];
  const currencies = (kind: LimitKind) => parent?.[kind].map(({ currency }) => currency) ?? usual;
  const noWindows = operation.isRead ? [{ windows: [] }] : [];
  return {
    operation,
    parent,
    currencies: { limits: currencies("limits"), unattended: currencies("unattended") },
    accounts: within(grantables.accounts, parent?.accounts),
    payees: { options: grantables.payees, any: !parent || parent.payees === "any" },
    payeeGroups: within(plain(grantables.payeeGroups), parent?.payees === "any" ? "any" : parent?.payeeGroups)
      .options,
    countries: within(grantables.countries, parent?.countries),
    choices: Object.fromEntries(
      operation.choices.map(({ name, values }) => [name, within(plain(values), parent?.choices?.[name])]),
    ),
    initial: parent ?? {
      operation: operation.name,
      limits: operation.isRead ? noWindows : usual.slice(0, 1).map((currency) => ({ currency, windows: [] })),
      unattended: operation.provided ? [] : noWindows,
    },
  };
}

/** A renewal may hold an operation that its parent has since lost. It is offered, so that it can be seen and removed. */
export function offersOf(grantables: Grantables, parent: Terms | undefined, initial: Terms): Offer[] {
  return grantables.operations.flatMap((operation) => {
    const bounds =
      parent && (permissionFor(parent, operation.name) ?? permissionFor(initial, operation.name));
    return parent && !bounds ? [] : [offerOf(operation, grantables, bounds)];
  });
}
