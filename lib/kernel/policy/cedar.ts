import type * as CedarWasm from "@cedar-policy/cedar-wasm/nodejs";
import { LRUCache } from "lru-cache";

export type Cedar = Pick<
  typeof CedarWasm,
  "policyToJson" | "preparsePolicySet" | "statefulIsAuthorized" | "validate"
>;

/** Returns a fresh instance of cedar-wasm each time it is called. */
export type LoadCedar = () => Cedar;

export type CedarRequest = Pick<CedarWasm.AuthorizationCall, "context"> &
  Record<"principal" | "action" | "resource", CedarWasm.TypeAndId> & {
    /** Of the principal, which is the only entity. */
    attributes: CedarWasm.Context;
  };

/** Rule texts by id. The object's identity names its preparsed form. */
export type RuleTexts = Readonly<Record<string, string>>;

export interface CedarHost {
  /** An exception damages the instance, so the next call gets a new one. */
  use<T>(call: (cedar: Cedar) => T): T;
  /** Remembered, since an edit leaves most rules as they were. */
  parse(rule: string): CedarWasm.PolicyToJsonAnswer;
  authorize(rules: RuleTexts, request: CedarRequest): CedarWasm.AuthorizationAnswer;
}

const MAX_PREPARSED_RULES = 20_000;
const MAX_PARSED_CHARACTERS = 2_000_000;

function start(cedar: Cedar) {
  const freeSlots: string[] = [];
  let slotCount = 0;
  const preparsed = new LRUCache<RuleTexts, string>({
    maxSize: MAX_PREPARSED_RULES,
    sizeCalculation: (_slot, rules) => Object.keys(rules).length,
    // Cedar keeps a set until its id is preparsed again.
    dispose(slot) {
      cedar.preparsePolicySet(slot, {});
      freeSlots.push(slot);
    },
  });

  function authorize(
    rules: RuleTexts,
    { attributes, ...request }: CedarRequest,
  ): CedarWasm.AuthorizationAnswer {
    let slot = preparsed.get(rules);
    if (slot === undefined) {
      slot = freeSlots.pop() ?? String(slotCount++);
      const parsed = cedar.preparsePolicySet(slot, { staticPolicies: rules });
      if (parsed.type === "failure") return { ...parsed, warnings: [] };
      preparsed.set(rules, slot);
    }
    const entities = [{ uid: request.principal, attrs: attributes, parents: [] }];
    return cedar.statefulIsAuthorized({ ...request, entities, preparsedPolicySetId: slot });
  }

  return { cedar, authorize };
}

/** Loads Cedar on first use, and again after anything it throws. */
export function hostCedar(load: LoadCedar): CedarHost {
  let instance: ReturnType<typeof start> | undefined;

  function guarded<T>(call: (running: ReturnType<typeof start>) => T): T {
    try {
      return call((instance ??= start(load())));
    } catch (error) {
      instance = undefined;
      throw error;
    }
  }

  const parsed = new LRUCache<string, CedarWasm.PolicyToJsonAnswer>({
    maxSize: MAX_PARSED_CHARACTERS,
    sizeCalculation: (_answer, rule) => rule.length,
    memoMethod: (rule) => guarded(({ cedar }) => cedar.policyToJson(rule)),
  });

  return {
    parse: (rule) => parsed.memo(rule),
    use: (call) => guarded(({ cedar }) => call(cedar)),
    authorize: (rules, request) => guarded(({ authorize }) => authorize(rules, request)),
  };
}
