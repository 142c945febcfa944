import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const ROOT = join(import.meta.dirname, "../..");

function* nodesOf(node) {
  yield node;
  const children = [];
  node.forEachChild((child) => void children.push(child));
  for (const child of children) yield* nodesOf(child);
}

/** A method counts only on a file reader's `findings`, since a logger has a `warn` too. */
const calleeOf = (expression) =>
  ts.isPropertyAccessExpression(expression)
    ? /findings$/.test(expression.expression.getText()) && expression.name.text
    : expression.text;

/**
 * Every code that the source can give, with the files that give it: each string that is assigned to
 * something named `code`, or passed for a parameter of that name.
 */
export function codesInSource() {
  const files = ["app", "components", "lib"]
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
    )
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|[\\/](testing|drill)[\\/]/.test(path))
    .map((path) => [path, readFileSync(join(ROOT, path), "utf8")])
    .map(([path, text]) => [
      path,
      [...nodesOf(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true))],
    ]);

  const [shared, constants] = [new Map(), new Map()];
  const own = new Map(files.map(([path]) => [path, new Map()]));
  for (const [path, nodes] of files) {
    for (const node of nodes) {
      if (ts.isVariableDeclaration(node) && /^[A-Z_]+$/.test(node.name.text ?? ""))
        constants.set(node.name.text, node.initializer);
      if (!ts.isFunctionLike(node)) continue;
      const declaration = node.name ? node : node.parent;
      const position = node.parameters.findIndex(({ name }) => name.text === "code");
      own.get(path).set(declaration.name?.text, position);
      const isShared =
        ts.isMethodDeclaration(node) || ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export;
      if (position >= 0 && isShared) shared.set(declaration.name?.text, position);
    }
  }

  function stringsIn(node) {
    if (!node) return [];
    if (ts.isStringLiteral(node)) return [node.text];
    if (ts.isIdentifier(node)) return stringsIn(constants.get(node.text));
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(stringsIn);
    return ts.isBinaryExpression(node) ? stringsIn(node.right) : [];
  }

  const codes = new Map();
  for (const [path, nodes] of files) {
    for (const node of nodes) {
      const callee = node.arguments && calleeOf(node.expression);
      const given = callee
        ? node.arguments[own.get(path).get(callee) ?? shared.get(callee)]
        : node.name?.text === "code" && node.initializer;
      for (const code of stringsIn(given)) codes.set(code, [...(codes.get(code) ?? []), path]);
    }
  }
  // Zod's own name for an issue, a default that means none, and a currency.
  for (const other of ["custom", "", "EUR"]) codes.delete(other);
  // ISO 20022's bank transaction codes.
  return new Map([...codes].filter(([code]) => !code.includes("/")));
}
