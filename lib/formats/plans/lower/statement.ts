import type {
  ArrowFunctionExpression,
  ForOfStatement,
  FunctionDeclaration,
  FunctionExpression,
  Node,
  VariableDeclaration,
} from "@babel/types";
import type { Fault } from "../../../kernel/plans/language/diagnostics";
import {
  isBinaryOperator,
  type Expression,
  type Pattern,
  type Routine,
  type Statement,
} from "../../../kernel/plans/language/form";
import { lowerAnnotation } from "./annotation";
import { at, literal, type Lowering } from "./lowering";

const ADVICE: Partial<Record<Node["type"], Fault>> = {
  WhileStatement: "loop",
  DoWhileStatement: "loop",
  ForStatement: "loop",
  ForInStatement: "loop",
  TryStatement: "tryCatch",
  ThrowStatement: "throwing",
  SwitchStatement: "switching",
  LabeledStatement: "jump",
  FunctionDeclaration: "functionValue",
  ClassDeclaration: "construct",
  TSDeclareFunction: "declare",
};

export function lowerRoutine(
  lowering: Lowering,
  node: ArrowFunctionExpression | FunctionDeclaration | FunctionExpression,
): Routine {
  if (node.generator || node.typeParameters) lowering.refuse("routine", node);
  return lowering.scoped(() => {
    const params = node.params.map((param) => lowerPattern(lowering, param));
    const body: Statement[] =
      node.body.type === "BlockStatement"
        ? lowerBody(lowering, node.body)
        : [{ is: "return", at: at(node.body), value: lowering.expression(node.body, true) }];
    const returns = node.returnType && lowerAnnotation(lowering, node.returnType);
    return { at: at(node), params, body, ...(returns && { returns }) };
  });
}

function lowerPattern(lowering: Lowering, node: Node): Pattern {
  const nameOf = (target: Node | null) => {
    if (target?.type === "Identifier" && !target.optional) return lowering.declare(target);
    lowering.refuse("pattern", target ?? node);
    return "";
  };
  let names: Pattern["names"];
  if (node.type === "ArrayPattern") names = node.elements.map((element, index) => [index, nameOf(element)]);
  else if (node.type !== "ObjectPattern") names = nameOf(node);
  else {
    names = node.properties.map((property) =>
      property.type === "ObjectProperty" && !property.computed
        ? [lowering.fieldName(property.key), nameOf(property.value)]
        : ["", nameOf(property)],
    );
  }
  const written = "typeAnnotation" in node ? node.typeAnnotation : undefined;
  return { at: at(node), names, ...(written && { annotation: lowerAnnotation(lowering, written) }) };
}

function lowerBody(lowering: Lowering, node: Node): Statement[] {
  const statements = node.type === "BlockStatement" ? node.body : [node];
  return lowering.scoped(() =>
    statements.flatMap(
      (statement) => lowering.nested(statement, () => lowerStatement(lowering, statement)) ?? [],
    ),
  );
}

function lowerStatement(lowering: Lowering, node: Node): Statement | Statement[] {
  switch (node.type) {
    case "EmptyStatement":
      return [];
    case "BlockStatement":
      return { is: "block", at: at(node), body: lowerBody(lowering, node) };
    case "VariableDeclaration":
      return lowerDeclaration(lowering, node);
    case "ExpressionStatement":
      return lowerEffect(lowering, node.expression);
    case "IfStatement": {
      const test = lowering.expression(node.test);
      const yes = lowerBody(lowering, node.consequent);
      return {
        is: "if",
        at: at(node),
        test,
        yes,
        no: node.alternate ? lowerBody(lowering, node.alternate) : [],
      };
    }
    case "ForOfStatement":
      return lowerLoop(lowering, node);
    case "BreakStatement":
    case "ContinueStatement":
      if (node.label) return refused(lowering, "jump", node);
      return { is: node.type === "BreakStatement" ? "break" : "continue", at: at(node) };
    case "ReturnStatement": {
      const value = node.argument ? lowering.expression(node.argument, true) : literal(node, null);
      return { is: "return", at: at(node), value };
    }
    default:
      return refused(lowering, ADVICE[node.type] ?? "statement", node);
  }
}

function refused(lowering: Lowering, fault: Fault, node: Node): Statement[] {
  lowering.refuse(fault, node);
  return [];
}

const isPlain = ({ kind }: VariableDeclaration) => kind === "const" || kind === "let";

function lowerDeclaration(lowering: Lowering, node: VariableDeclaration): Statement[] {
  if (node.declare) return refused(lowering, "declare", node);
  return node.declarations.map((declarator) => {
    const value =
      isPlain(node) && declarator.init
        ? lowering.expression(declarator.init)
        : lowering.refuse("variable", declarator);
    const pattern = lowerPattern(lowering, declarator.id);
    return { is: "bind", at: at(declarator), pattern, mutable: node.kind === "let", value };
  });
}

function lowerLoop(lowering: Lowering, node: ForOfStatement): Statement | Statement[] {
  const { left } = node;
  if (node.await || left.type !== "VariableDeclaration" || !isPlain(left))
    return refused(lowering, "loop", node);
  const list = lowering.expression(node.right);
  return lowering.scoped(() => {
    const pattern = lowerPattern(lowering, left.declarations[0]!.id);
    return { is: "for", at: at(node), pattern, list, body: lowerBody(lowering, node.body) };
  });
}

/** An assignment, `+=` and `++` included, or an expression that is run for what it does. */
function lowerEffect(lowering: Lowering, node: Node): Statement | Statement[] {
  if (node.type !== "AssignmentExpression" && node.type !== "UpdateExpression") {
    return { is: "do", at: at(node), value: lowering.expression(node) };
  }
  const target = node.type === "UpdateExpression" ? node.argument : node.left;
  if (target.type !== "Identifier") return refused(lowering, "assignment", node);
  const name = lowering.name(target);
  const operator = node.operator.slice(0, -1);
  if (operator === "" && node.type === "AssignmentExpression") {
    return { is: "assign", at: at(node), name, value: lowering.expression(node.right) };
  }
  if (!isBinaryOperator(operator)) return refused(lowering, "operator", node);
  const left: Expression = { is: "name", at: at(target), name };
  const right = node.type === "UpdateExpression" ? literal(node, 1) : lowering.expression(node.right);
  return { is: "assign", at: at(node), name, value: { is: "binary", at: at(node), operator, left, right } };
}
