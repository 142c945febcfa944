import type {
  Annotation,
  Expression,
  ExpressionOf,
  Module,
  Pattern,
  Routine,
  Statement,
} from "../../kernel/plans/language/form";

const list = <T>(items: T[], print: (item: T) => string) => items.map(print).join(", ");
const indented = (text: string) => `  ${text.replaceAll("\n", "\n  ")}`;
const braced = (body: Statement[]) =>
  body.length > 0 ? `{\n${indented(body.map(statement).join("\n"))}\n}` : "{}";

function printAnnotation(node: Annotation): string {
  switch (node.is) {
    case "named":
      return node.name;
    case "list":
      return `List<${printAnnotation(node.of)}>`;
    case "union":
      return node.options.map(printAnnotation).join(" | ");
    case "record":
      return `{ ${list(node.fields, ([name, field]) => `${name}: ${printAnnotation(field)}`)} }`;
  }
}

const annotated = (node: Annotation | undefined) => (node ? `: ${printAnnotation(node)}` : "");

function pattern({ names, annotation }: Pattern): string {
  if (typeof names === "string") return names + annotated(annotation);
  const isList = names.length > 0 && names.every(([key], index) => key === index);
  const parts = list(names, ([key, name]) => (isList || key === name ? name : `${key}: ${name}`));
  return (isList ? `[${parts}]` : `{ ${parts} }`) + annotated(annotation);
}

const signature = ({ params, returns }: Routine) => `(${list(params, pattern)})${annotated(returns)}`;

function callback(routine: Routine): string {
  const [only, second] = routine.body;
  return `${signature(routine)} => ${only?.is === "return" && !second ? operand(only.value) : braced(routine.body)}`;
}

const isAttempt = (node: Expression) => node.is === "call" && node.name === "attempt";

/** Parentheses go wherever there could be any doubt of the order. */
function operand(node: Expression): string {
  const isNegative = node.is === "literal" && typeof node.value === "number" && node.value < 0;
  const isCompound = ["binary", "logic", "choose", "not", "record", "cross"].includes(node.is);
  return isCompound || isNegative || isAttempt(node) ? `(${expression(node)})` : expression(node);
}

const isPlainText = (node: Expression | undefined): node is ExpressionOf<"literal"> =>
  node?.is === "literal" && typeof node.value === "string" && /^[^`$\\\p{C}]+$/u.test(node.value);

/** Text is written bare only where it would be read back as the same part. */
function templatePart(node: Expression, index: number, parts: Expression[]): string {
  const isBare = isPlainText(node) && parts.length > 1 && !isPlainText(parts[index - 1]);
  return isBare ? String(node.value) : `\${${expression(node)}}`;
}

function expression(node: Expression): string {
  switch (node.is) {
    case "literal":
      return JSON.stringify(node.value);
    case "money":
    case "day":
      return `${node.is}(${JSON.stringify(node.text)})`;
    case "fail":
      return `fail("${node.code}")`;
    case "name":
      return node.name;
    case "input":
      return `input.${node.name}`;
    case "template":
      return `\`${node.parts.map(templatePart).join("")}\``;
    case "list":
      return `[${list(node.items, expression)}]`;
    case "record":
      return `{ ${list(node.fields, ([name, value]) => `${name}: ${expression(value)}`)} }`;
    case "field":
      return `${operand(node.of)}${node.optional ? "?." : "."}${node.name}`;
    case "method": {
      const args = [...(node.callback ? [callback(node.callback)] : []), ...node.args.map(expression)];
      return `${operand(node.of)}${node.optional ? "?." : "."}${node.name}(${args.join(", ")})`;
    }
    case "not":
      return `!${operand(node.of)}`;
    case "binary":
    case "logic":
      return `${operand(node.left)} ${node.operator} ${operand(node.right)}`;
    case "choose":
      return `${operand(node.test)} ? ${operand(node.yes)} : ${operand(node.no)}`;
    case "call":
      return `${isAttempt(node) ? "await " : ""}${node.name}(${list(node.args, expression)})`;
    case "cross":
      return `${node.awaited ? "await " : ""}${node.emit ? "emit." : ""}${node.operation}(${expression(node.args)})`;
  }
}

function statement(node: Statement): string {
  switch (node.is) {
    case "bind":
      return `${node.mutable ? "let" : "const"} ${pattern(node.pattern)} = ${expression(node.value)};`;
    case "assign":
      return `${node.name} = ${expression(node.value)};`;
    case "if":
      return `if (${expression(node.test)}) ${braced(node.yes)}${node.no.length > 0 ? ` else ${braced(node.no)}` : ""}`;
    case "for":
      return `for (const ${pattern(node.pattern)} of ${expression(node.list)}) ${braced(node.body)}`;
    case "block":
      return braced(node.body);
    case "return":
      return `return ${expression(node.value)};`;
    case "do":
      return `${node.value.is === "cross" || isAttempt(node.value) ? expression(node.value) : operand(node.value)};`;
    default:
      return `${node.is};`;
  }
}

/** The lowered form as TypeScript, for people. It has no comments, so it cannot say what the code does not do. */
export function printModule({ imports, types, functions, main }: Module & { main?: Routine }): string {
  return [
    ...imports.map(
      ({ library, name, as }) => `import { ${name === as ? name : `${name} as ${as}`} } from "${library}";`,
    ),
    ...types.map(({ name, type }) => `type ${name} = ${printAnnotation(type)};`),
    ...functions.map(
      ({ name, exported, routine }) =>
        `${exported ? "export " : ""}async function ${name}${signature(routine)} ${braced(routine.body)}\n`,
    ),
    ...(main?.body.map(statement) ?? []),
  ].join("\n");
}
