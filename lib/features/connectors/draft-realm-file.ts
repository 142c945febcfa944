import { stringify } from "yaml";
import type { PinnedTool } from "../../adapters/connectors/upstream-mcp";
import { standardOperations } from "../../formats/standard-operations";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { planOperations } from "../plans/operations";
import { freeName, paramsOf, plainText } from "./draft-params";

const MAX_PARAMS = 24;
const CALLS_A_DAY = 100;
const LOOKS_PRICED = /amount|price|cents|total|cost|fee/i;

const STANDARD = [...standardOperations("sandbox"), ...planOperations].map(({ name }) => name.split(".")[0]!);

/** YAML on one line, in which a server's text can be nothing but a value. */
const inline = (value: unknown) =>
  stringify(value, {
    collectionStyle: "flow",
    lineWidth: 0,
    blockQuote: false,
    aliasDuplicateObjects: false,
  }).trim();

const linesOf = (fields: object, indent: number) =>
  Object.entries(fields).flatMap(([field, value]) =>
    value === undefined ? [] : `${" ".repeat(indent)}${inline(field)}: ${inline(value)}`,
  );

function guard(connector: string, name: string, tool: PinnedTool, notes: string[]) {
  const given = Object.entries(paramsOf(tool.inputSchema));
  const kept =
    given.length > MAX_PARAMS
      ? given.toSorted(([, one], [, other]) => Number(!!one.optional) - Number(!!other.optional))
      : given;
  const left = kept.splice(MAX_PARAMS).map(([argument]) => plainText(argument, 64));
  if (left.length > 0)
    notes.push(`${name} leaves out ${left.join(", ")}: an operation has at most ${MAX_PARAMS} parameters.`);
  const taken = new Set<string>();
  const named = kept.map(([argument, param]) => ({ argument, param, own: freeName(argument, taken) }));
  const priced = named.find(({ own, param }) => LOOKS_PRICED.test(own) && param.type !== "boolean");
  if (priced)
    notes.push(
      `${name} may move money. Until ${priced.own} is its exposure, of type money, no amount limits it.`,
    );
  const input = named.some(({ argument, own }) => argument !== own)
    ? Object.fromEntries(named.map(({ argument, own }) => [argument, `\${params.${own}}`]))
    : undefined;
  const about = {
    connector,
    title: plainText(tool.title ?? tool.annotations?.title, 140),
    description: plainText(tool.description, 1000),
  };
  const choices = named.flatMap(({ own, param }) => (param.type === "choice" ? [[own, "any"]] : []));
  const limits = [{ windows: [{ seconds: 86_400, count: CALLS_A_DAY }] }];
  const params = Object.fromEntries(named.map(({ own, param }) => [own, param]));
  const call = inline({ name: tool.name, pin: tool.pin, arguments: input });
  return {
    // One that may move money is about to be edited, so each of its parameters gets a line.
    operation: priced
      ? [`  ${name}:`, ...linesOf(about, 4), `    tool: ${call}`, "    params:", ...linesOf(params, 6)]
      : [
          `  ${name}: ${inline(about).replace(/ }$/, ",")}`,
          `    tool: ${call},`,
          `    params: ${inline(params)} }`,
        ],
    grant: `    ${name}: ${inline({ limits, choices: choices.length > 0 ? Object.fromEntries(choices) : undefined })}`,
  };
}

/** A realm file in which the tools that a server marks read-only pass through, and each call of any other is held. */
export function draftRealmFile(
  { id, ...connector }: McpConnector,
  listed: PinnedTool[],
): { file: string; notes: string[] } {
  const notes: string[] = [];
  const tools = listed.filter((tool) => {
    const isUnique = listed.every((other) => other === tool || other.name !== tool.name);
    if (!isUnique)
      notes.push(`${plainText(tool.name, 64)} is left out, since the server lists that name twice.`);
    return isUnique;
  });
  const reads = tools.filter(({ annotations }) => annotations?.readOnlyHint === true);
  const [family, taken] = [freeName(id, new Set(STANDARD)), new Set<string>()];
  const guards = tools
    .filter((tool) => !reads.includes(tool))
    .map((tool) => guard(id, `${family}.${freeName(tool.name, taken)}`, tool, notes));
  const lines = [
    "# Read each tool before signing: that one is read-only is only its server's word.",
    "connectors:",
    `  ${inline(id)}:`,
    ...linesOf(connector, 4),
    `    passThrough: ${inline(reads.map(({ name }) => name))}`,
    "agents:",
    `  ${inline(id)}: ${inline({ tools: [id] })}`,
    ...(guards.length > 0
      ? [
          "operations:",
          ...guards.flatMap(({ operation }) => operation),
          "grants: # Every call waits for a person, until you add `unattended` limits.",
          `  ${inline(id)}:`,
          ...guards.map(({ grant }) => grant),
        ]
      : []),
  ];
  return { file: `${lines.join("\n")}\n`, notes };
}
