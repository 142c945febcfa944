import { canonical } from "../crypto/canonical";
import type { Primitives } from "../crypto/primitives";
import { chainOf } from "../lookup";
import type { RealmState } from "../state";
import type { Proof } from "./language/admit";
import type { OpenPlan } from "./open-plan";

/** Everything that an approver of a whole plan signs for. What runs is looked up by these same digests. */
export function planBallotOf(crypto: Pick<Primitives, "digest">, state: RealmState, plan: OpenPlan) {
  const { id, form, inputs, request } = plan.submission;
  return {
    plan: id,
    form,
    /** Covers the libraries, the exposure and every crossing. */
    proof: proofDigest(crypto, plan.proof),
    bindings: plan.bindings,
    inputs,
    request: request.envelope,
    payees: plan.payees,
    chain: chainOf(state, plan.grant).map((grant) => grant.id),
    policy: plan.policy,
    deadline: plan.deadline,
  };
}

export const proofDigest = (crypto: Pick<Primitives, "digest">, proof: Proof) =>
  crypto.digest(canonical(proof));
