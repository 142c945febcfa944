import { UNITS } from "../formats/duration";
import type { Command, Entry } from "../kernel/all-commands";
import { refuse, type Refusal } from "../kernel/refusal";

const IF_WRONG = "If the clock is wrong, put it right.";

const FAULTS = {
  clock_unconfirmed: (gap: string) =>
    `This server's clock says that ${gap} have passed since the log's last entry, and no second clock has agreed yet. The next signed request will do, or run "procura clock --confirm"`,
  clock_jumped: (gap: string) =>
    `This server's clock is ${gap} ahead of the realm's, so nothing is being decided. ${IF_WRONG} If it is right, run "procura clock --confirm"`,
  clock_behind: (gap: string) =>
    `This server's clock is ${gap} behind the log, so nothing is being decided. ${IF_WRONG} If it is right, wait that long or run "procura clock --set-back"`,
};

/** In the largest unit of which there are at least two. */
export function roughly(ms: number): string {
  const [unit, size] = UNITS.find(([, seconds]) => ms >= 2000 * seconds) ?? UNITS[3];
  return `${Math.round(ms / 1000 / size)} ${unit}s`;
}

export const clockFault = (code: keyof typeof FAULTS, gapMs: number): Refusal =>
  refuse("unavailable", code, FAULTS[code](roughly(gapMs)));

const TIMELESS_COMMANDS = new Set<Command["kind"]>([
  "change.withdraw",
  "clock.set",
  "directory.revoke",
  "intent.accept",
  "intent.close",
  "intent.defer",
  "intent.settle",
  "log.diverge",
  "log.export",
  "log.witness",
  "rules.upgrade",
  "stop",
]);

const STOPS = new Set([
  "freeze.set",
  "grant.revoked",
  "agent.suspended",
  "person.suspended",
  "reviewer.suspended",
  "drafter.removed",
]);

/** What only records a fact or takes authority away, and so may be logged whatever the true time is. */
export const isTimeless = (command: Command, decided: Entry | undefined) =>
  TIMELESS_COMMANDS.has(command.kind) || STOPS.has(decided?.type ?? "");
