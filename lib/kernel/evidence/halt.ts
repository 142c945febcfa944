import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";

/** Whether an entry would mint or spend a token or let a call pass or let a call pass, which is what a halt stops. */
export const authorizes = ({ command, outcome }: { command: { kind: string }; outcome: object }) =>
  command.kind === "token.spend" ||
  command.kind === "tool.call" ||
  (command.kind !== "intent.defer" && "status" in outcome && outcome.status === "authorized");

/** Why nothing may be authorized for now. It refuses rather than denies, so the same request can be sent again. */
export function haltOf({ evidence }: RealmState, time: number): Refusal | undefined {
  const { divergence, witnessing, punctuality } = evidence;
  if (divergence) {
    return refuse(
      "unavailable",
      "log_diverged",
      "A witness has seen entries that this log lacks. Two admins must start a successor log",
    );
  }
  const oldest = punctuality.waiting[0];
  if (witnessing.quorum === 0 || !oldest || time <= oldest.time + witnessing.haltSeconds * 1000)
    return undefined;
  return refuse(
    "unavailable",
    "witnesses_unreachable",
    "The witnesses have been out of reach for too long, so nothing is being authorized",
  );
}
