import type { Gateway } from "../../engine/gateway";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";

export interface ReviewerCaller {
  realm: string;
  reviewer: string;
}

/** Looks at the committed state on behalf of a reviewer in good standing. */
export function readAsReviewer<T>(
  gateway: Gateway,
  { realm, reviewer }: ReviewerCaller,
  look: (state: RealmState, time: number) => T,
): Promise<T | Refusal> {
  return gateway.read((state, time) =>
    realm === gateway.id && state.oversight.reviewers.get(reviewer)?.suspended === false
      ? look(state, time)
      : refuse("forbidden", "reviewer_suspended", "This reviewer is suspended"),
  );
}
