import { z } from "zod";
import { formatDecimal, money } from "../money/money";
import type { BankAccount } from "./bank-account";
import type { Param, Params, ParamValue } from "./param";

/** JSON whose strings may hold placeholders such as `${params.amount.minor}`. */
export const templateSchema = z.json();
type Template = z.infer<typeof templateSchema>;

/** The value of each placeholder. One for an optional parameter that was left out is absent. */
export type Values = ReadonlyMap<string, ParamValue>;

/** For each placeholder that exists, whether its value is free text. */
export type Placeholders = ReadonlyMap<string, { freeText: boolean }>;

export type Fault = [path: (string | number)[], message: string];

const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const BANK_PARTS = ["name", "iban", "bic", "routingNumber", "sortCode", "accountNumber"];
const PARTS: Partial<Record<Param["type"], string[]>> = {
  money: ["decimal", "minor", "currency"],
  payee: BANK_PARTS,
  account: BANK_PARTS,
};

export const namesIn = (text: string) => [...text.matchAll(PLACEHOLDER)].map((match) => match[1]!);

/** The placeholder that makes up the whole of `text`, if one does. */
function solePlaceholder(text: string): string | undefined {
  const [name] = namesIn(text);
  return text === `\${${name}}` ? name : undefined;
}

export function placeholdersOf(params: Record<string, Param>): Placeholders {
  const known = new Map([
    ["intent.id", { freeText: false }],
    ["intent.agent", { freeText: false }],
  ]);
  for (const [name, { type }] of Object.entries(params)) {
    known.set(`params.${name}`, { freeText: type === "text" || type === "record" || type === "bills" });
    for (const part of PARTS[type] ?? []) known.set(`params.${name}.${part}`, { freeText: part === "name" });
  }
  return known;
}

/** What one action gives its templates. `holders` has the registered details behind payee and account parameters. */
export function valuesOf(
  definitions: Record<string, Param>,
  intent: { id: string; agent: string; params: Params },
  holders: Record<string, { name: string; account: BankAccount } | undefined>,
): Values {
  const values = new Map<string, ParamValue>([
    ["intent.id", intent.id],
    ["intent.agent", intent.agent],
  ]);
  for (const [name, value] of Object.entries(intent.params)) {
    values.set(`params.${name}`, value);
    const amount = definitions[name]!.type === "money" ? money(value as string) : undefined;
    const parts = amount
      ? { decimal: formatDecimal(amount), minor: Number(amount.minor), currency: amount.currency }
      : { name: holders[name]?.name, ...holders[name]?.account };
    for (const [part, partValue] of Object.entries(parts)) {
      if (partValue !== undefined) values.set(`params.${name}.${part}`, partValue);
    }
  }
  return values;
}

/**
 * Free text must be a whole value. Inside a longer string it could close a quotation in whatever
 * language the receiver reads that string as, and no encoding of ours could prevent that.
 */
export function faultOfText(text: string, known: Placeholders): string | undefined {
  if (text.replace(PLACEHOLDER, "").includes("${")) return 'A placeholder that opens with "${" is not closed';
  for (const name of namesIn(text)) {
    const placeholder = known.get(name);
    if (!placeholder) return `There is no \${${name}} here. Use one of: ${[...known.keys()].join(", ")}`;
    if (placeholder.freeText && !solePlaceholder(text))
      return `\${${name}} is free text, so it must be a whole value and not part of one`;
  }
  return undefined;
}

export function* faultsOfTemplate(
  template: Template | undefined,
  known: Placeholders,
  path: Fault[0],
): Generator<Fault> {
  const fault = typeof template === "string" && faultOfText(template, known);
  if (fault) yield [path, fault];
  if (typeof template !== "object" || template === null) return;
  for (const [key, member] of Object.entries(template)) {
    if (key.includes("${")) yield [[...path, key], "A placeholder can be a value, but not a name"];
    yield* faultsOfTemplate(member, known, [...path, key]);
  }
}

/** Fills one string in a single pass, so a value is never read as a template. Undefined if a value is absent. */
export function fillText(text: string, values: Values): string | undefined {
  if (!namesIn(text).every((name) => values.has(name))) return undefined;
  return text.replace(PLACEHOLDER, (_match, name: string) => String(values.get(name)));
}

/** Fills a tree, which is serialised only afterwards. A whole value keeps its type, and an absent one is left out. */
export function fill(template: Template, values: Values): Template | undefined {
  if (typeof template === "string") {
    const name = solePlaceholder(template);
    return name ? values.get(name) : fillText(template, values);
  }
  if (typeof template !== "object" || template === null) return template;
  if (Array.isArray(template)) return template.map((item) => fill(item, values) ?? null);
  const members = Object.entries(template).map(([key, member]) => [key, fill(member, values)]);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}
