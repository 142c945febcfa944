import { paramOfType, type Operation } from "../catalogue/operation";

const RECORD = "record.";

/** The fact that a window's `per` names, if it names one. */
export const factIn = (per: string) => (per.startsWith(RECORD) ? per.slice(RECORD.length) : undefined);

/** Whether `per` means whoever is paid: a registered payee, or the beneficiary of a refund or a repair. */
export const isPerPayee = (operation: Operation, per: string) =>
  per === "payee" && (paramOfType(operation, "payee") ?? paramOfType(operation, "record")) !== undefined;

/** All that a window over this operation can be `per`. */
export function keysOf(operation: Operation): string[] {
  const facts = Object.keys(operation.record?.facts ?? {}).map((name) => RECORD + name);
  return [...new Set([...(isPerPayee(operation, "payee") ? ["payee"] : []), ...facts, ...operation.order])];
}

export function hasKey(operation: Operation, per: string): boolean {
  const fact = factIn(per);
  return fact === undefined
    ? isPerPayee(operation, per) || Object.hasOwn(operation.params, per)
    : Object.hasOwn(operation.record?.facts ?? {}, fact);
}

export const noSuchKey = (operation: Operation, per: string) =>
  `${operation.name} has no ${per}. A window can be per ${keysOf(operation).join(", ")}`;
