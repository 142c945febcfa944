import { z } from "zod";
import { placeholdersUnder, type Placeholders, type Values } from "./placeholders";

/** JSON whose strings may hold placeholders such as `${params.amount.minor}`. */
export const templateSchema = z.json();
type Template = z.infer<typeof templateSchema>;

export type Fault = [path: (string | number)[], message: string];

const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const ITEM = /^item(?=\.|$)/;

export const namesIn = (text: string) => [...text.matchAll(PLACEHOLDER)].map((match) => match[1]!);

export function namesInTemplate(template: unknown): string[] {
  if (typeof template === "string") return namesIn(template);
  return typeof template === "object" && template ? Object.values(template).flatMap(namesInTemplate) : [];
}

/** The placeholder that makes up the whole of `text`, if one does. */
function solePlaceholder(text: string): string | undefined {
  const [name] = namesIn(text);
  return text === `\${${name}}` ? name : undefined;
}

/** `{ $each: "${params.lines}", $as: TEMPLATE }` gives the template once for each `${item}` of a list. */
function loopOf(template: object): { list: string; body: Template } | undefined {
  const { $each, $as: body } = template as { $each?: unknown; $as?: Template };
  return typeof $each === "string" && body !== undefined
    ? { list: solePlaceholder($each) ?? "", body }
    : undefined;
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
  const loop = loopOf(template);
  if (loop) {
    const { items } = known.get(loop.list) ?? {};
    if (!items || Object.keys(template).length > 2)
      return yield [
        [...path, "$each"],
        "$each names a list, as in ${params.lines}, and has only $as beside it",
      ];
    const outer = [...known].filter(([name]) => !ITEM.test(name));
    return yield* faultsOfTemplate(loop.body, new Map([...outer, ...placeholdersUnder("item", items)]), [
      ...path,
      "$as",
    ]);
  }
  for (const [key, member] of Object.entries(template)) {
    if (key.includes("${")) yield [[...path, key], "A placeholder can be a value, but not a name"];
    yield* faultsOfTemplate(member, known, [...path, key]);
  }
}

type Reader = Pick<Values, "get">;

/** Fills one string in a single pass, so a value is never read as a template. Undefined if a value is absent. */
export function fillText(text: string, values: Reader): string | undefined {
  if (namesIn(text).some((name) => values.get(name) === undefined)) return undefined;
  return text.replace(PLACEHOLDER, (_match, name: string) => String(values.get(name)));
}

/** Fills a tree, which is serialised only afterwards. A whole value keeps its type, and an absent one is left out. */
export function fill(template: Template, values: Reader, item = "item"): unknown {
  const inItem = (name: string) => name.replace(ITEM, item);
  if (typeof template === "string") {
    const [name, get] = [solePlaceholder(template), (named: string) => values.get(inItem(named))];
    return name ? get(name) : fillText(template, { get });
  }
  if (typeof template !== "object" || template === null) return template;
  if (Array.isArray(template)) return template.map((member) => fill(member, values, item) ?? null);
  const loop = loopOf(template);
  if (loop) {
    const list = inItem(loop.list);
    const items = values.get(list) as unknown[] | undefined;
    return items?.map((_item, position) => fill(loop.body, values, `${list}[${position}]`) ?? null);
  }
  const members = Object.entries(template).map(([key, member]) => [key, fill(member, values, item)]);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}
