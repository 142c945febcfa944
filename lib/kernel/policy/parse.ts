import type { DetailedError, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { CedarHost } from "./cedar";
import { depthOf } from "./expression";
import { offsetOfByte, type RuleSource } from "./source";

export interface ParsedRule extends RuleSource {
  json: PolicyJson;
}

/** Something wrong with a rule, at an offset in the rule's own text. */
export interface Fault {
  message: string;
  at?: number;
}

// Cedar recurses on the stack of whichever JavaScript engine runs it. Both caps stay far below where
// any of them overflows, so that the gateway and a verifier always agree.
const MAX_NESTING = 20;
const MAX_DEPTH = 50;
const MAX_RULE_LENGTH = 100_000;

const TOO_DEEP = `The rule chains or nests more than ${MAX_DEPTH} conditions. Use a set, as in ["a", "b"].contains(…), or split the rule`;

export function faultOf(source: RuleSource, { message, help, sourceLocations }: DetailedError): Fault {
  const [location] = sourceLocations ?? [];
  const sentence = [message, help ?? location?.label]
    .filter(Boolean)
    .map((part) => part!.replace(/^for policy `[^`]*`, /, ""))
    .join("; ");
  return {
    message: sentence[0]!.toUpperCase() + sentence.slice(1),
    at: location && offsetOfByte(source.text, location.start),
  };
}

export function parseRule(host: CedarHost, source: RuleSource): ParsedRule | Fault {
  const { text, nesting, unsafeNumberAt } = source;
  if (text.length > MAX_RULE_LENGTH) return { message: `A rule has at most ${MAX_RULE_LENGTH} characters` };
  if (!text.isWellFormed()) return { message: "The rule holds an unpaired surrogate" };
  if (nesting > MAX_NESTING) return { message: `Brackets nest at most ${MAX_NESTING} deep` };
  if (unsafeNumberAt !== undefined) {
    return { message: `A number is at most ${Number.MAX_SAFE_INTEGER}`, at: unsafeNumberAt };
  }
  // Loading stays outside the `try`: a Cedar that cannot start is no fault of the rule.
  host.use(() => undefined);
  try {
    const answer = host.parse(text);
    if (answer.type === "failure") {
      const [error] = answer.errors;
      return faultOf(
        source,
        error!.related?.[0] && !error!.sourceLocations?.length ? error!.related[0] : error!,
      );
    }
    const { conditions } = answer.json;
    const tooDeep = conditions.some(({ body }) => depthOf(body) + conditions.length > MAX_DEPTH + 4);
    return tooDeep ? { message: TOO_DEEP } : { ...source, json: answer.json };
  } catch {
    // Well-formed text makes the parser throw only by overflowing the stack.
    return { message: TOO_DEEP };
  }
}
