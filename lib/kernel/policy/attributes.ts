import type { AttributeType, Declared, Holder } from "../attributes/declared";
import { WEEKDAYS } from "../calendar/calendar";
import type { Operation } from "../catalogue/operation";
import type { Param } from "../catalogue/param";
import type { FactRule } from "../records/look-up";
import { existsIn, type Versioned } from "../versions/version";
import type { Declarations } from "./contract";

/** Something that a rule can read, named by its path under `context`, or from `principal`. */
export interface Attribute extends Versioned {
  path: string;
  label: string;
  type: "minor" | "number" | "string" | "boolean" | "strings";
  /** Every value that it, or a member of it, can take. */
  values?: readonly string[];
  /** The least and the most that a number can be. */
  range?: readonly [number, number];
  /** The currency of an amount that is always in the same one. */
  unit?: string | undefined;
  /** Rules must test for it with `has`. */
  optional?: boolean;
}

export const ORIGINS = ["author", "bank", "external", "operator"] as const;
export const SOURCES = ["envelope", "batch", "plan"] as const;
export const NAME_CHECKS = ["match", "close_match", "no_match", "not_possible"] as const;
export const SCREENINGS = ["clear", "hit", "not_checked"] as const;

const FROM_ZERO = [0, Infinity] as const;

export const COMMON_ATTRIBUTES: readonly Attribute[] = [
  { path: "amount", label: "Amount", type: "minor", range: FROM_ZERO },
  { path: "base", label: "Amount or its equivalent", type: "minor", range: FROM_ZERO, since: 2 },
  {
    path: "inEuros",
    label: "Amount, valued in euros",
    type: "minor",
    range: FROM_ZERO,
    unit: "EUR",
    since: 2,
  },
  { path: "currency", label: "Currency", type: "string" },
  { path: "risk", label: "Risk score", type: "number", range: [0, 100] },
  { path: "probation", label: "Model version is on probation", type: "boolean" },
  { path: "duplicate", label: "Looks like a duplicate", type: "boolean" },
  { path: "subAgent", label: "Sent by a sub-agent", type: "boolean" },
  { path: "class", label: "Class of operation", type: "string", values: ["read", "effect", "emit"] },
  { path: "source", label: "Source", type: "string", values: SOURCES },
  { path: "origins", label: "Origins of the arguments", type: "strings", values: ORIGINS },
  { path: "time.hour", label: "Hour of the day", type: "number", range: [0, 23], since: 2 },
  { path: "time.weekday", label: "Day of the week", type: "string", values: WEEKDAYS, since: 2 },
  { path: "time.businessDay", label: "It is a business day", type: "boolean", since: 2 },
  { path: "case.present", label: "There is a business case", type: "boolean", since: 2 },
  { path: "case.documents", label: "Number of documents", type: "number", range: [0, 20], since: 2 },
  { path: "account.id", label: "Account", type: "string", since: 2 },
];

export const PAYEE_ATTRIBUTES: readonly Attribute[] = [
  { path: "payee.id", label: "Payee", type: "string" },
  { path: "payee.groups", label: "Payee's groups", type: "strings" },
  { path: "payee.country", label: "Payee's country", type: "string" },
  { path: "payee.payments", label: "Earlier payments to the payee", type: "number", range: FROM_ZERO },
  { path: "payee.median", label: "Payee's usual amount", type: "minor", range: FROM_ZERO, since: 2 },
  {
    path: "payee.detailsAgeDays",
    label: "Age of the bank details in days",
    type: "number",
    range: FROM_ZERO,
  },
  { path: "payee.detailsChanged", label: "Bank details have been changed", type: "boolean" },
  { path: "payee.nameCheck", label: "Name check", type: "string", values: NAME_CHECKS },
  { path: "payee.screening", label: "Sanctions screening", type: "string", values: SCREENINGS },
];

/** As a rule writes it. */
export const cedarPathOf = (path: string) => (path.startsWith("principal.") ? path : `context.${path}`);

/** The reverse, for a path that a rule reads. */
export const attributePathOf = (path: readonly string[]) =>
  path.slice(path[0] === "context" ? 1 : 0).join(".");

/** Where rules find the attributes of each kind of holder, and what it is called. */
export const DECLARED_UNDER = {
  agent: ["principal", "Agent"],
  payee: ["payee.attributes", "Payee"],
  account: ["account.attributes", "Account"],
} as const;

function declaredAttributes(declared: Declared): Attribute[] {
  const shapeOf = (type: AttributeType): Pick<Attribute, "type" | "values"> =>
    typeof type === "string"
      ? { type: ({ text: "string", integer: "number", boolean: "boolean" } as const)[type] }
      : { type: "string", values: [...type, ""] };
  return Object.entries(DECLARED_UNDER).flatMap(([holder, [under, owner]]) =>
    Object.entries(declared[holder as Holder]).map(([name, type]) => ({
      path: `${under}.${name}`,
      label: `${owner}'s ${name}`,
      ...shapeOf(type),
    })),
  );
}

/** What rules can read of every operation. */
export function realmAttributes({ rules, attributes, rates }: Declarations): Attribute[] {
  return [...COMMON_ATTRIBUTES, ...PAYEE_ATTRIBUTES, ...declaredAttributes(attributes)]
    .filter((attribute) => existsIn(rules, attribute))
    .map((attribute) => (attribute.path === "base" ? { ...attribute, unit: rates?.base } : attribute));
}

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
        { ...base, path: `${base.path}.minor`, type: "minor" },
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
    { ...base, path: `${base.path}.minor`, type: "minor" },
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
