import { deniedAgentOf, recentDenials, type RecentDenials } from "../kernel/agents/denials";
import { isEntry, type Entry } from "../kernel/all-commands";
import type { Reason } from "../kernel/approvals/obligation";
import { intakeOf } from "../kernel/batches/submit-batch";
import type { Context } from "../kernel/command";
import { ruleOn } from "../kernel/intents/propose-intent";
import { addToTotals, arriving } from "../kernel/intents/sources";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import type { Submission } from "./gateway";
import { takingTurns } from "./in-turns";

export const DEFAULT_DENIALS_PER_HOUR = 1000;
export const TOO_MANY_DENIALS = "too_many_denials";
const HOUR_SECONDS = 3600;

/** How long until `excess` of these denials no longer count. */
function secondsUntilRoom(recent: RecentDenials, excess: number, time: number): number {
  for (const { countsUntil, count } of recent) {
    if ((excess -= count) <= 0) return Math.ceil((countsUntil - time) / 1000);
  }
  return HOUR_SECONDS;
}

/** Why each line would be denied. A batch is logged whole or not at all, so this is asked before it begins. */
async function denialsOfLines(
  state: RealmState,
  batch: Entry<"batch.submit">,
  lines: Submission[],
  context: Context,
  room: number,
): Promise<string[]> {
  const trial = { ...state, intake: intakeOf(batch, []) };
  const giveWay = takingTurns();
  const codes: string[] = [];
  for (const [position, { command }] of lines.entries()) {
    // It fits even if every line from here on is denied.
    if (codes.length + lines.length - position <= room) break;
    if (command.kind !== "intent.propose") continue;
    await giveWay();
    const ruling = ruleOn(state, arriving(trial, command, batch.time), context);
    if (!isRefusal(ruling) && ruling.status === "denied") codes.push(ruling.grounds[0]!.code);
    else addToTotals(trial.intake.totals, state, command);
  }
  return codes;
}

function codeOfDenial({ outcome }: Entry): string {
  const { grounds, ground } = outcome as { grounds?: Reason[]; ground?: Reason };
  return (grounds?.[0] ?? ground)?.code ?? "not admitted";
}

/**
 * Refuses a drafted entry that would take its agent past the denials that are logged in an hour, since the log
 * keeps each for ever. `sequel` holds a batch's lines, whose history must have been loaded.
 */
export async function checkDenialLimit(
  state: RealmState,
  entry: Entry,
  sequel: Submission[] = [],
  context: Context,
  perHour = DEFAULT_DENIALS_PER_HOUR,
): Promise<Refusal | undefined> {
  const isBatch = isEntry(entry, "batch.submit");
  const agent = isBatch ? entry.command.agent : deniedAgentOf(entry);
  if (agent === undefined) return undefined;
  const recent = recentDenials(state, state.agents.get(agent)!.root, entry.time);
  const room = recent.reduce((left, { count }) => left - count, perHour);
  if ((isBatch ? sequel.length : 1) <= room) return undefined;
  const codes = isBatch ? await denialsOfLines(state, entry, sequel, context, room) : [codeOfDenial(entry)];
  if (codes.length === 0 || codes.length <= room) return undefined;

  const what = isBatch ? `${codes.length} of the lines` : "This";
  const message = `${what} would be denied (${codes[0]}), and at most ${perHour} denials of an agent are logged in an hour. Nothing was decided`;
  const retryAfterSeconds = secondsUntilRoom(recent, codes.length - room, entry.time);
  return { ...refuse("throttled", TOO_MANY_DENIALS, message), retryAfterSeconds };
}
