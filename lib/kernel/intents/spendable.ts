import { needsPeople, type Obligation, type Reason } from "../approvals/obligation";
import type { Context } from "../command";
import { canonical } from "../crypto/canonical";
import type { RealmState } from "../state";
import { askPolicy } from "./assess";
import type { OpenIntent } from "./open-intent";
import { freezeOn, type CheckedIntent } from "./standing";

/** The obligations that an intent's earlier ruling does not answer. */
export function unmetBy({ obligations: met }: OpenIntent, required: Obligation[]): Obligation[] {
  const answered = new Set(met.map((obligation) => canonical(obligation)));
  // An approved action counts against hard limits only.
  const isMoot = ({ kind, code, rule }: Obligation) =>
    kind === "flag" || (code === "unattended_limit" && !rule && needsPeople(met));
  return required.filter((obligation) => !isMoot(obligation) && !answered.has(canonical(obligation)));
}

/** What has come to stand in the way of a token since it was minted: a freeze, or a stricter policy. */
export function blockOnToken(
  state: RealmState,
  intent: OpenIntent,
  checked: CheckedIntent,
  context: Context,
): Reason | undefined {
  const frozen = freezeOn(state, checked);
  if (frozen || intent.policy === state.policy.version) return frozen;
  const answer = askPolicy(state, checked, intent.findings, context);
  return "grounds" in answer || unmetBy(intent, answer.obligations).length > 0
    ? { code: "policy_changed" }
    : undefined;
}
