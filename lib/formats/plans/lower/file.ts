import type { ImportDeclaration, Node } from "@babel/types";
import { idSchema } from "../../../kernel/catalogue/names";
import { isRefused, refusedFor, type Refused } from "../../../kernel/plans/language/diagnostics";
import { START, type LoweredPlan, type Module } from "../../../kernel/plans/language/form";
import { BUILT_INS } from "../../../kernel/plans/language/link";
import { lowerAnnotation } from "./annotation";
import { isGlobal } from "./call";
import { lowerExpression } from "./expression";
import { lowerHeader } from "./header";
import { at, Lowering } from "./lowering";
import { parseProgram } from "./parse";
import { programIn } from "./source";
import { lowerRoutine } from "./statement";

type Entry = Omit<LoweredPlan, keyof Module>;

/** Parses and lowers a plan, in time that is linear in its length. */
export function lowerPlan(source: string): LoweredPlan | Refused {
  const file = lowerFile(source);
  if (isRefused(file)) return file;
  return file.entry ? { ...file.module, ...file.entry } : refusedFor("onePlan", START);
}

export function lowerLibrary(source: string): Module | Refused {
  const file = lowerFile(source);
  if (isRefused(file)) return file;
  if (file.entry) return refusedFor("libraryPlan", file.entry.main.at);
  return file.module.functions.some(({ exported }) => exported)
    ? file.module
    : refusedFor("libraryPlan", START);
}

function lowerFile(source: string): { module: Module; entry: Entry | undefined } | Refused {
  const text = programIn(source);
  if (typeof text !== "string") return text;
  const program = parseProgram(text);
  if (isRefused(program)) return program;

  const lowering = new Lowering(text, lowerExpression);
  const lowered: Module = { imports: [], types: [], functions: [] };
  let entry: Entry | undefined;
  for (const node of program.body) {
    if (node.type === "ImportDeclaration") lowerImport(lowering, node, lowered);
    else if (node.type === "ExportDefaultDeclaration") entry = lowerEntry(lowering, node.declaration);
    else if (node.type !== "ExportNamedDeclaration") lowerMember(lowering, node, false, lowered);
    else lowerMember(lowering, node.declaration ?? node, true, lowered);
  }
  return lowering.diagnostics.any ? lowering.diagnostics.refusal() : { module: lowered, entry };
}

function lowerImport(lowering: Lowering, node: ImportDeclaration, { imports }: Module): void {
  const library = node.source.value;
  const isPlain = node.importKind !== "type" && !node.attributes?.length && node.specifiers.length > 0;
  if (!isPlain || !idSchema.safeParse(library).success) return void lowering.refuse("importForm", node);
  for (const specifier of node.specifiers) {
    if (specifier.type === "ImportSpecifier" && specifier.imported.type === "Identifier") {
      const name = lowering.name(specifier.imported);
      if (BUILT_INS.has(name)) lowering.refuse("importedGlobal", specifier);
      imports.push({ at: at(specifier), library, name, as: lowering.name(specifier.local) });
    } else lowering.refuse("importForm", specifier);
  }
}

function lowerMember(lowering: Lowering, node: Node, exported: boolean, { types, functions }: Module): void {
  if (node.type === "TSDeclareFunction" || ("declare" in node && node.declare))
    lowering.refuse("declare", node);
  else if (node.type === "FunctionDeclaration") {
    functions.push({ name: lowering.name(node.id!), exported, routine: lowerRoutine(lowering, node) });
  } else if (node.type === "TSTypeAliasDeclaration" || node.type === "TSInterfaceDeclaration") {
    const isAlias = node.type === "TSTypeAliasDeclaration";
    if (node.typeParameters || (!isAlias && node.extends?.length)) lowering.refuse("annotation", node);
    const type = lowerAnnotation(lowering, isAlias ? node.typeAnnotation : node.body);
    types.push({ name: lowering.name(node.id), type });
  } else if (node.type !== "EmptyStatement") lowering.refuse("topLevel", node);
}

function lowerEntry(lowering: Lowering, node: Node): Entry | undefined {
  const isPlan =
    node.type === "CallExpression" && isGlobal(lowering, node.callee, "plan") && !node.typeParameters;
  const [header, body, extra] = isPlan ? node.arguments : [];
  const isBody =
    body?.type === "ArrowFunctionExpression" || (body?.type === "FunctionExpression" && !body.id);
  if (!header || !isBody || extra) return void lowering.refuse("onePlan", node);
  if (body.params[0]) return void lowering.refuse("mainParams", body.params[0]);
  return { ...lowerHeader(lowering, header), main: lowerRoutine(lowering, body) };
}
