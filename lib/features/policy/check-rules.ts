import { LRUCache } from "lru-cache";
import type { PolicyProblem } from "../../kernel/policy/contract";
import type { PolicyEngine } from "../../kernel/policy/engine";
import { finish, type Steps } from "../../kernel/policy/steps";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { seekingSlips } from "./slips/slips";
import { vocabularyOf } from "./vocabulary";

/** A change is checked when it is drafted and at each signature. */
const known = new LRUCache<string, PolicyProblem[]>({ max: 4 });

export function* checkingRules(
  engine: PolicyEngine,
  state: RealmState,
  text: string,
): Steps<Refusal | undefined> {
  const vocabulary = vocabularyOf(state, Infinity);
  const asked = JSON.stringify(vocabulary) + text;
  const slips = known.get(asked) ?? (yield* seekingSlips(engine, text, vocabulary));
  known.set(asked, slips);
  const [slip] = slips;
  if (!slip || engine.validate(text, vocabulary.operations, state).length > 0) return undefined;
  return refuse("invalid", "invalid_policy", `Line ${slip.line}: ${slip.message}`, "text");
}

/** Refuses rules that the kernel would take although they cannot do what they say. It leaves invalid ones to the kernel. */
export const checkRules = (engine: PolicyEngine, state: RealmState, text: string) =>
  finish(checkingRules(engine, state, text));
