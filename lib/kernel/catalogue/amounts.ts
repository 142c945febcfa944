import { money, type Money } from "../money/money";
import { isStructure, type Param, type Params, type ParamValue } from "./param";

// The amounts inside lists and objects. The log holds such a parameter as its tag and their total.

export function holdsMoney(param: Param): boolean {
  if (param.type === "list") return holdsMoney(param.items);
  return param.type === "object" ? Object.values(param.fields).some(holdsMoney) : param.type === "money";
}

/** Whether no action can be without an amount in this parameter. */
export function requiresMoney(param: Param): boolean {
  if (param.optional) return false;
  if (param.type === "list") return requiresMoney(param.items);
  return param.type === "object" ? Object.values(param.fields).some(requiresMoney) : param.type === "money";
}

/** Every amount in a valid value, whether it is plain or sealed. */
export function amountsIn(param: Param, value: ParamValue | undefined): Money[] {
  if (value === undefined) return [];
  if (!isStructure(param)) return param.type === "money" ? [money(value as string)] : [];
  if (typeof value === "string")
    return value.includes(" ") ? [money(value.slice(value.indexOf(" ") + 1))] : [];
  return param.type === "list"
    ? (value as ParamValue[]).flatMap((item) => amountsIn(param.items, item))
    : Object.entries(param.fields).flatMap(([name, field]) => amountsIn(field, (value as Params)[name]));
}

/** Of amounts in one currency. */
export const totalOf = (amounts: Money[]): Money | undefined =>
  amounts[0] && { currency: amounts[0].currency, minor: amounts.reduce((sum, { minor }) => sum + minor, 0n) };
