import { fork } from "./fork";
import { furnishedRealm } from "./furnish";
import { DAY_MS, type Violation } from "./model/acts";
import { pressAll, runTimers } from "./operator";
import { play } from "./play";
import { spendsIn, type Realm } from "./realm";
import { linesOf, replay, shorten, without, type Slot } from "./replay";
import { playCue } from "./cues";
import { SCENES } from "./scenes";
import { openStage } from "./stage";

export interface TamperingOptions {
  seed: string;
  /** How many logs of random moves to add to those of the scenes, and how many moves each has. */
  logs: number;
  steps: number;
  /** How far an entry is moved. */
  reach: number;
}

export interface TamperingReport {
  logs: number;
  /** Logs with one entry dropped or moved, and the spends in them that the model judged. */
  forgeries: number;
  spends: number;
  violation?: Violation & { trace: string[] };
}

/** Each scene after each of its cues, with an operator that logs all that is due. Then random realms. */
function* honestRealms(furnished: Realm, { seed, logs, steps }: TamperingOptions): Generator<Realm> {
  for (const { opening, cues } of Object.values(SCENES)) {
    const realm = fork(furnished);
    for (const cue of opening) playCue(realm, cue);
    for (const cue of cues) {
      const { size } = realm.log.state;
      playCue(realm, cue);
      runTimers(realm);
      if (realm.log.state.size > size) yield realm;
    }
  }
  for (let log = 0; log < logs; log++) yield play(furnished, `${seed} log ${log}`, steps).realm;
}

/** The log without each entry, and with each entry at every other place within `reach`. */
function* forgeriesOf(log: Slot[], reach: number): Generator<Slot[]> {
  for (const [from, slot] of log.entries()) {
    yield log.with(from, without(slot));
    const rest = log.toSpliced(from, 1);
    // Moving an entry back by one is the same as moving its neighbour on.
    for (let to = Math.max(0, from - reach); to <= Math.min(rest.length, from + reach); to++)
      if (to !== from && to !== from - 1) yield rest.toSpliced(to, 0, { ...slot, time: log[to]!.time });
  }
}

/** The forger also adds every spend that the kernel will take, now and on the next day. */
function addSpends(realm: Realm): void {
  pressAll(realm);
  realm.time += DAY_MS;
  pressAll(realm);
}

/**
 * Invariant 10. Entries that the kernel then refuses are left out too, so each forgery is one that a verifier's
 * replay accepts. The model hears only what the forgery holds: a signed entry that is missing altogether can
 * be found only by a witness or a receipt.
 */
export function tamper(options: TamperingOptions): TamperingReport {
  const furnished = furnishedRealm(openStage("stand-in"));
  const report: TamperingReport = { logs: 0, forgeries: 0, spends: 0 };
  for (const { trail } of honestRealms(furnished, options)) {
    const log = trail.filter(({ isLogged }) => isLogged);
    report.logs++;
    for (const forgery of forgeriesOf(log, options.reach)) {
      const forged = replay(furnished, forgery);
      addSpends(forged);
      report.forgeries++;
      report.spends += spendsIn(forged.trail);
      const [violation] = forged.model.violations;
      if (violation) {
        const trace = linesOf(shorten(furnished, forged.trail, violation.fault));
        return { ...report, violation: { ...violation, trace } };
      }
    }
  }
  return report;
}
