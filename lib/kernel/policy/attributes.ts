import type { Operation } from "../catalogue/operation";
import type { Param } from "../catalogue/param";
import type { FactRule } from "../records/look-up";

/** Something that a rule can read, named by its path under `context`. */
export interface Attribute {
  path: string;
  label: string;
  type: "minor" | "number" | "string" | "boolean" | "strings";
  /** Every value that it, or a member of it, can take. */
  values?: readonly string[];
  /** Rules must test for it with `has`. */
  optional?: boolean;
}

export const ORIGINS = ["author", "bank", "external", "operator"] as const;
export const SOURCES = ["envelope", "batch", "plan"] as const;
export const NAME_CHECKS = ["match", "close_match", "no_match", "not_possible"] as const;
export const SCREENINGS = ["clear", "hit", "not_checked"] as const;

export const COMMON_ATTRIBUTES: readonly Attribute[] = [
  { path: "amount", label: "Amount", type: "minor" },
  { path: "currency", label: "Currency", type: "string" },
  { path: "risk", label: "Risk score", type: "number" },
  { path: "probation", label: "Model version is on probation", type: "boolean" },
  { path: "duplicate", label: "Looks like a duplicate", type: "boolean" },
  { path: "subAgent", label: "Sent by a sub-agent", type: "boolean" },
  { path: "class", label: "Class of operation", type: "string", values: ["read", "effect", "emit"] },
  { path: "source", label: "Source", type: "string", values: SOURCES },
  { path: "origins", label: "Origins of the arguments", type: "strings", values: ORIGINS },
];

export const PAYEE_ATTRIBUTES: readonly Attribute[] = [
  { path: "payee.id", label: "Payee", type: "string" },
  { path: "payee.groups", label: "Payee's groups", type: "strings" },
  { path: "payee.country", label: "Payee's country", type: "string" },
  { path: "payee.payments", label: "Earlier payments to the payee", type: "number" },
  { path: "payee.detailsAgeDays", label: "Age of the bank details in days", type: "number" },
  { path: "payee.detailsChanged", label: "Bank details have been changed", type: "boolean" },
  { path: "payee.nameCheck", label: "Name check", type: "string", values: NAME_CHECKS },
  { path: "payee.screening", label: "Sanctions screening", type: "string", values: SCREENINGS },
];

function attributesOfParam(name: string, param: Param): Attribute[] {
  const base = { path: `params.${name}`, label: param.label, optional: param.optional };
  switch (param.type) {
    case "text":
    case "bills":
    case "list":
    case "object":
      return [];
    case "money":
      return [
        { ...base, path: `${base.path}.minor`, label: `${param.label} in minor units`, type: "number" },
        { ...base, path: `${base.path}.currency`, label: `${param.label}'s currency`, type: "string" },
      ];
    case "integer":
      return [{ ...base, type: "number" }];
    case "boolean":
      return [{ ...base, type: "boolean" }];
    case "choice":
      return [{ ...base, type: "string", values: param.values }];
    default:
      return [{ ...base, type: "string" }];
  }
}

function attributesOfFact([name, { type, optional }]: [string, FactRule]): Attribute[] {
  const base = { path: `record.${name}`, label: `Record's ${name}`, optional };
  if (type !== "money")
    return [{ ...base, type: type === "text" ? "string" : type === "integer" ? "number" : type }];
  return [
    { ...base, path: `${base.path}.minor`, label: `${base.label} in minor units`, type: "number" },
    { ...base, path: `${base.path}.currency`, label: `${base.label}'s currency`, type: "string" },
  ];
}

/** What rules can read of one operation only: its parameters, and the facts of its record. */
export function paramAttributes({ order, params, record }: Operation): Attribute[] {
  return [
    ...order.flatMap((name) => attributesOfParam(name, params[name]!)),
    ...Object.entries(record?.facts ?? {}).flatMap(attributesOfFact),
  ];
}
