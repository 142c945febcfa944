import { existsIn, type Versioned } from "../versions/version";
import type { OpenStatus, Status } from "./status";

interface Transition extends Versioned {
  /** The kind of command. */
  by: string;
  from: readonly (OpenStatus | "new")[];
  to: readonly Status[];
}

const WAITING = ["in_review", "held", "scheduled"] as const;
const RULINGS = [...WAITING, "authorized", "denied"] as const;
const ENDINGS = ["expired", "cancelled", "rejected", "changes_requested"] as const;

/** Every way in which an intent's status can move. `decide` makes no entry that moves one otherwise. */
export const TRANSITIONS: readonly Transition[] = [
  { by: "intent.propose", from: ["new"], to: RULINGS },
  { by: "intent.propose", from: ["new"], to: ["observed"], since: 2 },
  { by: "intent.resume", from: ["scheduled"], to: RULINGS },
  { by: "intent.recheck", from: WAITING, to: [...WAITING, "denied"] },
  { by: "intent.recheck", from: ["authorized"], to: [...WAITING, "denied"], since: 2 },
  { by: "review.conclude", from: ["in_review"], to: WAITING },
  { by: "intent.vote", from: ["held"], to: ["held", "scheduled", "rejected", "changes_requested"] },
  { by: "intent.recount", from: ["held", "scheduled"], to: ["held", "scheduled"] },
  { by: "token.mint", from: WAITING, to: RULINGS },
  { by: "token.mint", from: ["authorized"], to: RULINGS, since: 2 },
  { by: "intent.close", from: [...WAITING, "authorized"], to: ENDINGS },
  { by: "token.spend", from: ["authorized"], to: ["executing"] },
  { by: "intent.settle", from: ["executing"], to: ["executed", "failed", "unknown"] },
  { by: "intent.settle", from: ["unknown"], to: ["executed", "failed"] },
  { by: "intent.settle", from: ["unknown"], to: ["unknown"], since: 2 },
  { by: "intent.accept", from: ["executing", "unknown"], to: ["executing"], since: 2 },
  { by: "intent.defer", from: ["executing"], to: ["authorized"], since: 2 },
];

export function isTransition(rules: number, by: string, from: OpenStatus | "new", to: Status): boolean {
  return TRANSITIONS.some(
    (row) => row.by === by && row.from.includes(from) && row.to.includes(to) && existsIn(rules, row),
  );
}
