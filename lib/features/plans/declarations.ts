import type { Param } from "../../kernel/catalogue/param";
import { TURNED_DOWN } from "../../kernel/plans/language/attempt";
import type { Annotation, Pattern } from "../../kernel/plans/language/form";
import { MAX_LIST_LENGTH } from "../../kernel/plans/language/limits";
import { boundProvisions, type Provision, type Surface } from "../../kernel/plans/language/surface";
import { mayBeNull, present, typeName, typesWithin } from "../../kernel/plans/language/types";

const PRELUDE = `type Int = number;
type Text = string;
/** From today(), a read or day("2027-01-31"). Compare days with < and ===. In text it reads 2027-01-31. */
type Day = string & {
  plusDays(days: Int): Day;
  /** Negative if the other day is earlier. */
  daysUntil(other: Day): Int;
  /** 1 for Monday to 7 for Sunday. */
  weekday(): Int;
  /** Of this day's month, or of one that many months later: -1 is the month before. */
  startOfMonth(months?: Int): Day;
  endOfMonth(months?: Int): Day;
};
type List<T> = T[];
interface Array<T> {
  /** True if the read behind this list had more rows than it gave. Lists made from it keep the mark. */
  readonly cutShort: boolean;
  sum(pick?: (item: T) => Int): Int;
  sum(pick: (item: T) => Money, start: Money): Money;
  /** Smallest first. */
  sortBy(key: (item: T) => Int | Text | Day | Money): T[];
  toReversed(): T[];
  /** The key is one plain value or handle. Groups come in the order in which their keys first occur. */
  groupBy<Key>(key: (item: T) => Key): { key: Key; items: T[] }[];
}
/** Make one with money("1250.00 EUR"). In text it reads 1250.00 EUR. It can be negative. Mixing currencies stops the plan, except in eq. */
interface Money {
  readonly currency: Text;
  plus(other: Money): Money;
  minus(other: Money): Money;
  times(factor: Int): Money;
  /** percent(10), or percent("19.5"). Rounds half away from zero. */
  percent(rate: Int | Text): Money;
  gt(other: Money): boolean;
  gte(other: Money): boolean;
  lt(other: Money): boolean;
  lte(other: Money): boolean;
  eq(other: Money): boolean;
}
/** Handles come only from operations. Text is never one. Compare them with ===. */
interface Payee { readonly handle: "Payee" }
interface Account { readonly handle: "Account" }
interface BankRecord { readonly handle: "BankRecord" }
interface Secret { readonly handle: "Secret" }

declare function money(literal: string): Money;
declare function day(literal: string): Day;
/** The date at the bank when the plan was submitted. */
declare function today(): Day;
declare function fail(code: string): never;
interface Outcome {
  /** The action was done, or accepted for a later date. Otherwise it certainly did not happen. */
  ok: boolean;
  status: "done" | ${TURNED_DOWN.map((status) => `"${status}"`).join(" | ")};
}
/** await attempt(emit.some.action({ … })) carries on if the action is turned down. */
declare function attempt(action: Promise<void>): Promise<Outcome>;
/** What was submitted with the plan. An input is Text unless the header's \`inputs\` gives another type. */
declare const input: Record<string, any>;`;

const comment = (text: string) => `/** ${text.replaceAll("*/", "* /").replace(/\s+/g, " ").trim()} */`;

/** An operation's description is in the log, as admins signed it, so what a service gained later is said here. */
const READ_NOTES: Record<string, string> = {
  limit: `A literal from 1 to ${MAX_LIST_LENGTH}. It applies after the filters.`,
  payee: "Only this payee's.",
  withinDays: "Overdue ones are included.",
  dueFrom: "Due on or after this day.",
  dueUntil: "Due on or before this day.",
  since: "On or after this day. Only the last 90 days are read, and asking for more can set cutShort.",
  until: "On or before this day.",
};

function noteOn(param: Param | undefined, isSchedule: boolean): string {
  if (isSchedule)
    return "Today or later, and a day on which the bank is open. Without it, the action happens at once.";
  if (param?.type === "bills")
    return "The `reference` of each invoice that it pays off, if the reference does not cite them.";
  if (param?.type === "text") return `At most ${param.maxLength} characters.`;
  return param?.type === "integer" ? `From ${param.min} to ${param.max}.` : "";
}

function methodOf({ operation, service }: Provision): string[] {
  const params = Object.entries(service.params).map(([name, type]) => {
    const param = operation.params[name];
    const choices =
      param?.type === "choice" && param.values.map((value) => JSON.stringify(value)).join(" | ");
    const note =
      (service.result.kind === "list" && READ_NOTES[name]) || noteOn(param, name === operation.schedule);
    const written = `${name}${mayBeNull(type) ? "?" : ""}: ${choices || typeName(present(type))}`;
    return note ? `${comment(note)} ${written}` : written;
  });
  const result = operation.class === "read" ? typeName(service.result) : "void";
  return [
    comment(`${operation.title}. ${operation.description}`),
    `${operation.name.split(".")[1]}(args: { ${params.join("; ")} }): Promise<${result}>;`,
  ];
}

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

/** `NAME: { …methods };` for each first word of these operations' names. */
function namespaces(provisions: Provision[], prefix = ""): string[] {
  const namespaceOf = ({ operation }: Provision) => operation.name.split(".")[0];
  return [...new Set(provisions.map(namespaceOf))].flatMap((namespace) => [
    `${prefix}${namespace}: {`,
    ...indented(provisions.filter((provision) => namespaceOf(provision) === namespace).flatMap(methodOf)),
    "};",
  ]);
}

function headerOf(provisions: Provision[]): string[] {
  const ofClass = (kind: string) => provisions.filter(({ operation }) => operation.class === kind);
  const bounds = (kind: string) =>
    ofClass(kind).map(
      ({ operation }) =>
        `"${operation.name}"?: { calls: Int${operation.exposure ? "; each: string; total?: string" : ""} }`,
    );
  const reads = ofClass("read").map(({ operation }) => `"${operation.name}"`);
  return [
    "declare function plan(",
    "  header: {",
    `    needs?: (${reads.join(" | ") || "never"})[];`,
    `    effects?: { ${bounds("effect").join("; ")} };`,
    `    emits?: { ${bounds("emit").join("; ")} };`,
    '    inputs?: Record<string, "Text" | "Int" | "Boolean" | "Day" | "Money" | "Payee" | "Account">;',
    "  },",
    "  body: () => Promise<unknown>,",
    "): unknown;",
  ];
}

/** A library's own aliases mean nothing outside it, so they are written as `any`. */
function written(annotation: Annotation | undefined, aliases: Set<string>): string {
  switch (annotation?.is) {
    case undefined:
      return "any";
    case "named":
      return aliases.has(annotation.name) ? "any" : annotation.name.replace(/^Boolean$/, "boolean");
    case "list":
      return `List<${written(annotation.of, aliases)}>`;
    case "union":
      return annotation.options.map((option) => written(option, aliases)).join(" | ");
    case "record":
      return `{ ${annotation.fields.map(([name, field]) => `${name}: ${written(field, aliases)}`).join("; ")} }`;
  }
}

function librariesOf({ libraries }: Surface): string[] {
  return [...libraries].flatMap(([library, { module }]) => {
    const aliases = new Set(module.types.map(({ name }) => name));
    const param = ({ names, annotation }: Pattern, index: number) =>
      `${typeof names === "string" ? names : `arg${index}`}: ${written(annotation, aliases)}`;
    const functions = module.functions
      .filter(({ exported }) => exported)
      .map(
        ({ name, routine }) =>
          `export function ${name}(${routine.params.map(param).join(", ")}): ${written(routine.returns, aliases)};`,
      );
    return [`declare module "${library}" {`, ...indented(functions), "}"];
  });
}

/** The `.d.ts` that an author writes against: exactly what its grant names, and nothing of what it does not. */
export function declarationsFor(surface: Surface): string {
  const provisions = boundProvisions(surface);
  const used = provisions.flatMap(({ service }) => [service.result, ...Object.values(service.params)]);
  const interfaces = [...new Set(used.flatMap(typesWithin))].flatMap((type) =>
    type.kind === "record" && type.name
      ? `interface ${type.name} ${typeName({ ...type, name: undefined })}`
      : [],
  );
  const emitted = provisions.filter(({ operation }) => operation.class === "emit");
  const called = provisions.filter(({ operation }) => operation.class !== "emit");
  return [
    PRELUDE,
    ...headerOf(provisions),
    "",
    ...interfaces,
    "",
    ...namespaces(called, "declare const "),
    "/** These cannot be undone. */",
    "declare const emit: {",
    ...indented(namespaces(emitted)),
    "};",
    ...librariesOf(surface),
    "",
  ].join("\n");
}
