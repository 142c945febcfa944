import type { PolicyEngine } from "../../kernel/policy/engine";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { slipsIn } from "./slips/slips";
import { vocabularyOf } from "./vocabulary";

/** Refuses rules that the kernel would take although they cannot do what they say. It leaves invalid ones to the kernel. */
export function checkRules(engine: PolicyEngine, state: RealmState, text: string): Refusal | undefined {
  const vocabulary = vocabularyOf(state, Infinity);
  const [slip] = slipsIn(engine, text, vocabulary);
  if (!slip || engine.validate(text, vocabulary.operations, state).length > 0) return undefined;
  return refuse("invalid", "invalid_policy", `Line ${slip.line}: ${slip.message}`, "text");
}
