import type { Expression } from "../language/form";
import type { Checker } from "./checker";

/** Names the present value of a variable or of a path into it. An assignment changes the name. */
export function keyOf(checker: Checker, expression: Expression): string | undefined {
  if (expression.is === "field") {
    const owner = keyOf(checker, expression.of);
    return owner && `${owner}.${expression.name}`;
  }
  const variable = expression.is === "name" ? checker.frame.variables.get(expression.name) : undefined;
  return variable && `${variable.version}@${variable.cell ? checker.narrowing.epoch : ""}`;
}

/** Learns that these are not null, and so neither is anything they were read from. */
export function assume(checker: Checker, expressions: Expression[]): void {
  for (let expression of expressions) {
    checker.narrowing.add(keyOf(checker, expression));
    while (expression.is === "field" || expression.is === "method") {
      expression = expression.of;
      checker.narrowing.add(keyOf(checker, expression));
    }
  }
}
