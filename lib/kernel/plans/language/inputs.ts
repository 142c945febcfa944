import type { Proof } from "./admit";
import { Diagnostics, type Refused } from "./diagnostics";
import { START, type InputType } from "./form";
import { NAMED_TYPES } from "./services";
import { fromJson, type Value } from "./values";

export type Inputs = ReadonlyMap<string, Value>;

/** No input can have this name. */
export const TODAY = "today()";

/** A run has one date from start to end, so an approver, a replay and the verifier all see the same. */
export const onDay = (inputs: Inputs, today: string | undefined): Inputs =>
  today === undefined ? inputs : new Map([...inputs, [TODAY, today]]);

/** Whoever gives an input seldom knows the type that the author will choose, so "12" and "true" serve too. */
export function readInput(json: unknown, type: InputType): Value | undefined {
  const isSpelt =
    typeof json === "string" &&
    (type === "Int" || type === "Boolean") &&
    /^(0|-?[1-9]\d*|true|false)$/.test(json);
  return fromJson(isSpelt ? JSON.parse(json) : json, NAMED_TYPES.get(type)!);
}

/** The inputs that the plan uses, each read as its type. Others are ignored, so that one set can serve any plan. */
export function readInputs({ inputs: types }: Proof, given: Record<string, unknown>): Inputs | Refused {
  const inputs = new Map<string, Value>();
  const diagnostics = new Diagnostics();
  for (const [name, type] of Object.entries(types)) {
    const value = readInput(given[name], type);
    if (value === undefined) diagnostics.add("input", START);
    else inputs.set(name, value);
  }
  return diagnostics.any ? diagnostics.refusal() : inputs;
}
