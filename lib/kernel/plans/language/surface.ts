import { isPlanRead, type Operation } from "../../catalogue/operation";
import { isStructure, type Param, type Structure } from "../../catalogue/param";
import { permissionFor, type Permission, type Terms } from "../../grants/terms";
import { MAX_NUMBERS } from "../../references/numbers";
import { RULES_VERSION } from "../../versions/version";
import type { Module } from "./form";
import { BANK, EXTERNAL, OPERATOR } from "./origins";
import { servicesIn, type Service } from "./services";
import * as types from "./types";

/** One granted name, and what it is bound to. */
export interface Provision {
  operation: Operation;
  service: Service;
  /** What each link of the chain allows for it. */
  permissions: Permission[];
  /** A mail server performs it, so its text goes to its payee and to nobody else. */
  isMail: boolean;
}

export interface Library {
  digest: string;
  module: Module;
}

/** All that a plan can reach. What was not granted is absent, and so no different from what does not exist. */
export interface Surface {
  /** By provision key. A key is "unbound" when no provider, or more than one, stands behind it. */
  provisions: ReadonlyMap<string, Provision | "unbound">;
  libraries: ReadonlyMap<string, Library>;
  /** Whether any rule lets private bank data into outbound text. Each action must still match that rule. */
  mayDisclose: boolean;
  /** The version of the rules, which says what the language has and what currencies exist. */
  rules: number;
}

export interface Authority {
  chain: readonly Terms[];
  operations: Iterable<Operation>;
  libraries?: ReadonlyMap<string, Library>;
  mayDisclose?: boolean;
  rules?: number;
  isMailServer?: (connector: string) => boolean;
  services?: ReadonlyMap<string, Service>;
}

const PARAM_TYPES: Record<Exclude<Param, Structure>["type"], types.Type> = {
  account: types.ACCOUNT,
  payee: types.PAYEE,
  record: types.BANK_RECORD,
  standingOrder: types.BANK_RECORD,
  money: types.MONEY,
  boolean: types.BOOLEAN,
  day: types.DAY,
  text: types.TEXT,
  choice: types.TEXT,
  integer: types.INT,
  bills: types.listOf(types.TEXT, MAX_NUMBERS),
};

/**
 * An operation that a connector performs is typed by the catalogue. An effect or emission gives nothing back,
 * since a failure stops the plan or comes from `attempt`. Nothing is known of what a read gives, so it is both outside text and private.
 */
function serviceOf({ order, params, class: kind }: Operation): Service | undefined {
  // A plan's bound is proved over single amounts, so a plan gives no list or object.
  if (order.some((name) => isStructure(params[name]!) && !params[name]!.optional)) return undefined;
  const typed = order.flatMap((name) => {
    const param = params[name]!;
    if (isStructure(param)) return [];
    return [[name, param.optional ? types.nullable(PARAM_TYPES[param.type]) : PARAM_TYPES[param.type]]];
  });
  return {
    params: Object.fromEntries(typed),
    ...(kind === "read"
      ? { result: types.TEXT, origins: EXTERNAL | BANK }
      : { result: types.NULL, origins: OPERATOR }),
  };
}

export function surfaceOf(authority: Authority): Surface {
  const { chain, libraries = new Map(), mayDisclose = false, rules = RULES_VERSION } = authority;
  const { services = servicesIn(rules), isMailServer = () => false } = authority;
  const catalogue = new Map<string, Operation | undefined>();
  for (const operation of authority.operations) {
    catalogue.set(operation.name, catalogue.has(operation.name) ? undefined : operation);
  }

  const provisions = new Map<string, Provision | "unbound">();
  for (const key of (chain.at(-1)?.permissions ?? []).map(({ operation }) => operation).sort()) {
    const permissions = chain.map((terms) => permissionFor(terms, key));
    if (!permissions.every((permission) => permission !== undefined)) continue;
    const operation = catalogue.get(key);
    const service =
      operation &&
      (services.get(operation.service ?? "") ?? (!isPlanRead(operation) && serviceOf(operation)));
    provisions.set(
      key,
      operation && service
        ? { operation, service, permissions, isMail: isMailServer(operation.connector) }
        : "unbound",
    );
  }
  return { provisions, libraries, mayDisclose, rules };
}

export function boundProvisions({ provisions }: Surface): Provision[] {
  return [...provisions.values()].filter((provision) => provision !== "unbound");
}

/** How a plan spells a call to the operation. */
export const spelling = (operation: Operation) =>
  (operation.class === "emit" ? "emit." : "") + operation.name;

export const SECTIONS = { read: "needs", effect: "effects", emit: "emits" } as const;
