import { money, type Money } from "../../../kernel/money/money";
import { compare, equal, integer } from "../../../kernel/plans/language/arithmetic";
import type {
  BinaryOperator,
  Expression,
  ExpressionOf,
  Pattern,
  Routine,
  Statement,
} from "../../../kernel/plans/language/form";
import { TODAY } from "../../../kernel/plans/language/inputs";
import { MAX_TEXT_LENGTH, MAX_TEXT_WORK } from "../../../kernel/plans/language/limits";
import type { Unit } from "../../../kernel/plans/language/link";
import { Failure, stop, toJson, type Value } from "../../../kernel/plans/language/values";
import { cutShort, listMethod, scalarMethod } from "./methods";

/** The evaluator's only way out: it yields a call, and is resumed with the result. */
export interface Call {
  unit: Unit;
  node: ExpressionOf<"cross">;
  args: Map<string, Value>;
  isAttempted: boolean;
}

type Evaluation<T> = Generator<Call, T, Value>;

/** Nothing is shadowed, so one flat map serves a function and its callbacks. */
interface Scope {
  unit: Unit;
  variables: Map<string, Value>;
}

type Jump = "break" | "continue" | { value: Value } | undefined;

export class Evaluator {
  /** Statements and expressions evaluated so far. Admission proved a bound on it. */
  steps = 0;
  private textWork = 0;

  constructor(private readonly inputs: ReadonlyMap<string, Value>) {}

  *routine(routine: Routine, scope: Scope, args: Value[]): Evaluation<Value> {
    routine.params.forEach((param, index) => bind(scope, param, args[index]!));
    const jump = yield* this.body(routine.body, scope);
    return typeof jump === "object" ? jump.value : null;
  }

  private *body(body: Statement[], scope: Scope): Evaluation<Jump> {
    for (const node of body) {
      this.steps++;
      const jump = yield* this.statement(node, scope);
      if (jump) return jump;
    }
  }

  private *statement(node: Statement, scope: Scope): Evaluation<Jump> {
    switch (node.is) {
      case "bind":
        return void bind(scope, node.pattern, yield* this.value(node.value, scope));
      case "assign":
        return void scope.variables.set(node.name, yield* this.value(node.value, scope));
      case "do":
        return void (yield* this.value(node.value, scope));
      case "block":
        return yield* this.body(node.body, scope);
      case "if":
        return yield* this.body((yield* this.value(node.test, scope)) ? node.yes : node.no, scope);
      case "for":
        for (const item of (yield* this.value(node.list, scope)) as Value[]) {
          bind(scope, node.pattern, item);
          const jump = yield* this.body(node.body, scope);
          if (jump === "break") break;
          if (typeof jump === "object") return jump;
        }
        return undefined;
      case "return":
        return { value: yield* this.value(node.value, scope) };
      default:
        return node.is;
    }
  }

  private *values(nodes: Expression[], scope: Scope): Evaluation<Value[]> {
    const values: Value[] = [];
    for (const node of nodes) values.push(yield* this.value(node, scope));
    return values;
  }

  private *value(node: Expression, scope: Scope): Evaluation<Value> {
    this.steps++;
    switch (node.is) {
      case "literal":
        return node.value;
      case "money":
        return money(node.text);
      case "day":
        return node.text;
      case "fail":
        throw new Failure(node.code, true);
      case "name":
        return scope.variables.get(node.name)!;
      case "input":
        return this.inputs.get(node.name)!;
      case "template": {
        const parts = yield* this.values(node.parts, scope);
        return parts.reduce<string>((text, part) => this.handled(text + String(toJson(part))), "");
      }
      case "list":
        return yield* this.values(node.items, scope);
      case "record": {
        const record = new Map<string, Value>();
        for (const [name, field] of node.fields) record.set(name, yield* this.value(field, scope));
        return record;
      }
      case "field": {
        const owner = yield* this.value(node.of, scope);
        return owner === null && node.optional ? null : partOf(owner, node.name);
      }
      case "not":
        return !(yield* this.value(node.of, scope));
      case "binary": {
        const left = this.handled(yield* this.value(node.left, scope));
        return this.handled(binary(node.operator, left, this.handled(yield* this.value(node.right, scope))));
      }
      case "logic": {
        const left = yield* this.value(node.left, scope);
        const isSettled = node.operator === "??" ? left !== null : Boolean(left) === (node.operator === "||");
        return isSettled ? left : yield* this.value(node.right, scope);
      }
      case "choose":
        return yield* this.value((yield* this.value(node.test, scope)) ? node.yes : node.no, scope);
      case "method":
        return yield* this.method(node, scope);
      case "call": {
        const target = scope.unit.functions.get(node.name);
        if (!target && node.name === "today") return this.inputs.get(TODAY)!;
        if (!target) return yield* this.cross(node.args[0] as ExpressionOf<"cross">, scope, true);
        const { unit, routine } = target;
        return yield* this.routine(
          routine,
          { unit, variables: new Map() },
          yield* this.values(node.args, scope),
        );
      }
      case "cross":
        return yield* this.cross(node, scope, false);
    }
  }

  private *cross(node: ExpressionOf<"cross">, scope: Scope, isAttempted: boolean): Evaluation<Value> {
    const args = (yield* this.value(node.args, scope)) as Call["args"];
    return yield { unit: scope.unit, node, args, isAttempted };
  }

  private *method(node: ExpressionOf<"method">, scope: Scope): Evaluation<Value> {
    const owner = this.handled(yield* this.value(node.of, scope));
    if (owner === null && node.optional) return null;
    const args = yield* this.values(node.args, scope);
    if (!Array.isArray(owner)) return this.handled(scalarMethod(owner, node.name, args));
    const result = listMethod(owner, node.name, args, (item, index) => {
      if (!node.callback) return this.handled(item);
      const picked = this.routine(node.callback, scope, [item, index]).next();
      if (!picked.done) throw new Error("The checker admitted a callback that is not pure");
      return this.handled(picked.value);
    });
    return node.name === "join" ? this.handled(result) : result;
  }

  /** Lengths of text are not known at admission, so its size and the work done on it are bounded here. */
  private handled<T extends Value>(value: T): T {
    if (typeof value !== "string") return value;
    this.textWork += value.length;
    return value.length > MAX_TEXT_LENGTH || this.textWork > MAX_TEXT_WORK ? stop("too_much_text") : value;
  }
}

function bind({ variables }: Scope, { names }: Pattern, value: Value): void {
  if (typeof names === "string") variables.set(names, value);
  else for (const [key, name] of names) variables.set(name, partOf(value, key));
}

function partOf(owner: Value, key: string | number): Value {
  if (typeof key === "number") return (owner as Value[])[key] ?? null;
  if (owner instanceof Map) return owner.get(key) ?? null;
  if (key === "cutShort") return cutShort.has(owner as Value[]);
  return key === "currency" ? (owner as Money).currency : (owner as string | Value[]).length;
}

function binary(operator: BinaryOperator, left: Value, right: Value): Value {
  const [first, second] = [left as number, right as number];
  switch (operator) {
    case "+":
      return typeof left === "string" ? left + (right as string) : integer(first + second);
    case "-":
      return integer(first - second);
    case "*":
      return integer(first * second);
    case "%":
      return second === 0 ? stop("division_by_zero") : integer(first % second);
    case "<":
      return compare(left, right) < 0;
    case "<=":
      return compare(left, right) <= 0;
    case ">":
      return compare(left, right) > 0;
    case ">=":
      return compare(left, right) >= 0;
    case "===":
      return equal(left, right);
    case "!==":
      return !equal(left, right);
  }
}
