import type { ChangeDefinition, Made } from "../change";
import type { Context } from "../command";
import { canonical } from "../crypto/canonical";
import type { PolicyEngine } from "../policy/engine";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";

/** A part has the id that it would have if signed alone, so a later part can name a grant that an earlier one issues. */
export const madeAs = (part: object, made: Made): Made => ({
  ...made,
  id: made.crypto.digest(canonical(part)),
});

/**
 * Tries the parts of one change in turn, on a copy of the state. The rules need only fit what the last part leaves,
 * so a parameter and the rule that reads it can be renamed together, and many operations cost one validation.
 */
export function startTrial(
  copy: RealmState,
  { crypto, policy, time }: Pick<Context, "crypto" | "policy" | "time">,
) {
  let owed: Parameters<PolicyEngine["validate"]> | undefined;
  const deferring: PolicyEngine = {
    ...policy,
    validate(...asked) {
      owed = asked;
      return [];
    },
  };

  return {
    /** Checks a part and, if it passes, makes it on the copy. */
    tryPart<C extends { kind: string }>(definition: ChangeDefinition<C>, part: C): Refusal | undefined {
      if (part.kind === "person.enrol" && "key" in part && part.key)
        return refuse("invalid", "invalid_change", "A person's key is signed on its own", "key");
      const publishes = part.kind === "policy.publish";
      if (publishes) owed = undefined;
      const made = madeAs(part, { id: "", index: copy.size, time, signers: ["trial"], crypto });
      const fault = definition.check(copy, part, {
        crypto,
        time,
        id: made.id,
        policy: publishes ? policy : deferring,
      });
      if (!fault) definition.apply(copy, part, made);
      return fault;
    },

    finish(): Refusal | undefined {
      const [problem] = owed ? policy.validate(...owed) : [];
      return (
        problem &&
        refuse("invalid", "breaks_policy", `The policy would no longer be valid: ${problem.message}`)
      );
    },
  };
}
