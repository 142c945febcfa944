/*
 * The lowered form: the only thing that is checked, approved, logged and run. It is plain JSON, and has no
 * node that names host code, a provider or a realm.
 */

/** A line and a column, both counted from 1, packed into one number. */
export type Position = number;

const COLUMNS = 100_000;
export const position = (line: number, column: number): Position => line * COLUMNS + column;
export const placeOf = (at: Position) => ({ line: Math.floor(at / COLUMNS), column: at % COLUMNS });
export const START = position(1, 1);

export const BINARY_OPERATORS = ["+", "-", "*", "%", "<", "<=", ">", ">=", "===", "!=="] as const;
export const INPUT_TYPES = ["Text", "Int", "Boolean", "Day", "Money", "Payee", "Account"] as const;
export type BinaryOperator = (typeof BINARY_OPERATORS)[number];
export type InputType = (typeof INPUT_TYPES)[number];

export type Expression = { at: Position } & (
  | { is: "literal"; value: string | number | boolean | null }
  | { is: "money"; text: string }
  | { is: "day"; text: string }
  | { is: "fail"; code: string }
  | { is: "name"; name: string }
  | { is: "input"; name: string }
  | { is: "template"; parts: Expression[] }
  | { is: "list"; items: Expression[] }
  | { is: "record"; fields: [string, Expression][] }
  | { is: "field"; of: Expression; name: string; optional: boolean }
  | { is: "not"; of: Expression }
  | { is: "binary"; operator: BinaryOperator; left: Expression; right: Expression }
  | { is: "logic"; operator: "&&" | "||" | "??"; left: Expression; right: Expression }
  | { is: "choose"; test: Expression; yes: Expression; no: Expression }
  | { is: "method"; of: Expression; name: string; optional: boolean; args: Expression[]; callback?: Routine }
  | { is: "call"; name: string; args: Expression[] }
  | { is: "cross"; operation: string; emit: boolean; awaited: boolean; args: Expression }
);

export type ExpressionOf<Kind extends Expression["is"]> = Extract<Expression, { is: Kind }>;

export type Annotation = { at: Position } & (
  | { is: "named"; name: string }
  | { is: "list"; of: Annotation }
  | { is: "union"; options: Annotation[] }
  | { is: "record"; fields: [string, Annotation][] }
);

/** One name, or a name for each of some fields or list positions. */
export interface Pattern {
  at: Position;
  names: string | [key: string | number, name: string][];
  annotation?: Annotation;
}

export type Statement = { at: Position } & (
  | { is: "bind"; pattern: Pattern; mutable: boolean; value: Expression }
  | { is: "assign"; name: string; value: Expression }
  | { is: "if"; test: Expression; yes: Statement[]; no: Statement[] }
  | { is: "for"; pattern: Pattern; list: Expression; body: Statement[] }
  | { is: "block"; body: Statement[] }
  | { is: "break" }
  | { is: "continue" }
  | { is: "return"; value: Expression }
  | { is: "do"; value: Expression }
);

export type StatementOf<Kind extends Statement["is"]> = Extract<Statement, { is: Kind }>;

export interface Routine {
  at: Position;
  params: Pattern[];
  returns?: Annotation;
  body: Statement[];
}

export interface Module {
  imports: { at: Position; library: string; name: string; as: string }[];
  types: { name: string; type: Annotation }[];
  functions: { name: string; exported: boolean; routine: Routine }[];
}

/** One line of a header: an operation that the plan may call, and for all but reads, how much. */
export interface Declaration {
  at: Position;
  operation: string;
  section: "needs" | "effects" | "emits";
  calls?: number;
  each?: string;
  total?: string;
}

export interface LoweredPlan extends Module {
  declared: Declaration[];
  inputs: [string, InputType][];
  main: Routine;
}

export const IDENTIFIER = /^[A-Za-z_$][\w$]{0,63}$/;
export const FAILURE_CODE = /^[A-Za-z][\w.-]{0,63}$/;

/** Listed here, not read from `Object.prototype`, so that every engine reaches the same verdict. */
const INHERITED =
  /^(?:__\w+__|prototype|constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|to(?:Locale)?String|valueOf)$/;
export const isFieldName = (name: string) => IDENTIFIER.test(name) && !INHERITED.test(name);

export const isBinaryOperator = (operator: string): operator is BinaryOperator =>
  (BINARY_OPERATORS as readonly string[]).includes(operator);
