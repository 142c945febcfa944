import type { Reason } from "../approvals/obligation";
import { checkAuthority, isReason } from "../checks/authority";
import type { RealmState } from "../state";
import { GATEWAY_EXECUTOR } from "../tokens/token";
import type { CheckedIntent } from "./normal-form";
import type { Ending, OpenIntent } from "./open-intent";
import { isWaiting } from "./status";

const LAPSES = ["grant_expired", "cut_off_passed"];

export const endingFor = (reason: Reason): Ending => ({
  status: LAPSES.includes(reason.code) ? "expired" : "cancelled",
  ground: reason,
});

export const hasUnspentToken = ({ status }: OpenIntent) => status === "authorized";

export const canBeClosed = (intent: OpenIntent) => isWaiting(intent.status) || hasUnspentToken(intent);

/** The gateway's own token waits for a free connector, for as long as that takes, and is then minted again. */
export const canBeMintedAgain = (state: RealmState, intent: OpenIntent) =>
  state.rules >= 2 && hasUnspentToken(intent) && intent.token!.executor === GATEWAY_EXECUTOR;

export function hasExpiredToken({ token }: OpenIntent, time: number): boolean {
  return time >= token!.exp * 1000;
}

/** Checks an intent whose token is unspent again. An ending says why it can never execute. */
export function revalidate(state: RealmState, intent: OpenIntent, time: number): CheckedIntent | Ending {
  if (intent.ending) return intent.ending;
  const checked = checkAuthority(state, intent, time);
  if (isReason(checked)) return endingFor(checked);
  if (intent.token && !canBeMintedAgain(state, intent))
    return hasExpiredToken(intent, time) ? { status: "expired", ground: { code: "token_expired" } } : checked;
  return time < intent.deadline ? checked : { status: "expired", ground: { code: "deadline_passed" } };
}
