import { refuse, type Refusal } from "../refusal";
import { capsOf, type Cap, type Caps } from "./limits";
import { allowsPayee } from "./scope";
import {
  allows,
  limitIn,
  permissionFor,
  type Allowed,
  type Limit,
  type Permission,
  type Terms,
} from "./terms";

/** The groups that a payee is in today. */
type GroupsOfPayee = (payee: string) => string[];

const within = (child: Allowed, parent: Allowed) =>
  child === "any" ? parent === "any" : (child ?? []).every((value) => allows(parent, value));

/** How many of the child's windows it takes to cover one of the parent's; undefined when no number does. */
function covering(child: Cap, parent: Cap): bigint | undefined {
  if (child.seconds === undefined) return 1n;
  return parent.seconds === undefined ? undefined : BigInt(Math.ceil(parent.seconds / child.seconds));
}

/** Whether keeping to the child's limit always keeps to one window of the parent's. */
function implies({ eachMinor, windows: whole, keyed }: Caps, parent: Cap): boolean {
  // What bounds all keys together bounds each of them, but not the other way round.
  const windows = [...whole, ...keyed.filter(({ per }) => per === parent.per)];
  const bounds = (cap: bigint | undefined, ofWindow: (child: Cap) => (bigint | undefined)[]) =>
    cap === undefined ||
    windows.some((child) => {
      const repeats = covering(child, parent);
      return (
        repeats !== undefined && ofWindow(child).some((most) => most !== undefined && most * repeats <= cap)
      );
    });
  const times = (count: number | undefined, each: bigint | undefined) =>
    count === undefined || each === undefined ? undefined : BigInt(count) * each;
  return (
    bounds(times(parent.count, 1n), (child) => [times(child.count, 1n)]) &&
    bounds(parent.totalMinor, (child) => [child.totalMinor, times(child.count, eachMinor)])
  );
}

function widerLimit(child: Limit, parents: Limit[]): string | undefined {
  const parent = limitIn(parents, child.currency);
  if (!parent) return "currency";
  const [own, theirs] = [capsOf(child), capsOf(parent)];
  if (theirs.eachMinor !== undefined && (own.eachMinor === undefined || own.eachMinor > theirs.eachMinor))
    return "each";
  return [...theirs.windows, ...theirs.keyed].every((window) => implies(own, window)) ? undefined : "windows";
}

function widerPermission(child: Permission, parent: Permission, groupsOf: GroupsOfPayee): string | undefined {
  if (!within(child.accounts, parent.accounts)) return "accounts";
  if (parent.payees !== "any") {
    if (child.payees === "any") return "payees";
    if (child.payees?.some((id) => !allowsPayee(parent, { id, groups: groupsOf(id) }))) return "payees";
    if (!within(child.payeeGroups, parent.payeeGroups)) return "payeeGroups";
  }
  if (!within(child.countries, parent.countries)) return "countries";
  if (parent.requireRecord && !child.requireRecord) return "requireRecord";
  for (const [name, values] of Object.entries(child.choices ?? {})) {
    if (!within(values, parent.choices?.[name])) return `choices.${name}`;
  }
  for (const kind of ["limits", "unattended"] as const) {
    for (const [position, limit] of child[kind].entries()) {
      const part = widerLimit(limit, parent[kind]);
      if (part) return `${kind}.${position}.${part}`;
    }
  }
  return undefined;
}

/** Refuses terms that are wider than the parent's in any dimension, naming the first such dimension. */
export function checkNarrower(child: Terms, parent: Terms, groupsOf: GroupsOfPayee): Refusal | undefined {
  const wider = (dimension: string, field = dimension) =>
    refuse("invalid", "wider_than_parent", `Wider than its parent in ${dimension}`, `terms.${field}`);

  if (parent.depth === 0)
    return refuse("invalid", "wider_than_parent", "The parent's depth allows no more links", "terms.depth");
  if (child.depth >= parent.depth) return wider("depth");
  if (child.notBefore < parent.notBefore) return wider("notBefore");
  if (child.expires > parent.expires) return wider("expires");
  if (parent.plansOnly && !child.plansOnly) return wider("plansOnly");
  for (const [position, permission] of child.permissions.entries()) {
    const theirs = permissionFor(parent, permission.operation);
    const part = theirs ? widerPermission(permission, theirs, groupsOf) : "operation";
    if (part)
      return wider(
        `${part.replace(/\.\d+\./, " ")} for ${permission.operation}`,
        `permissions.${position}.${part}`,
      );
  }
  return undefined;
}
