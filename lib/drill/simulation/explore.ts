import { fork } from "./fork";
import { furnishedRealm } from "./furnish";
import type { Violation } from "./model/acts";
import { pressAll, runTimers } from "./operator";
import { spendsIn, type Realm } from "./realm";
import { linesOf } from "./replay";
import { playCue, type Cue } from "./cues";
import { SCENES } from "./scenes";
import { openStage } from "./stage";

export interface ExplorationReport {
  depth: number;
  /** By scene: the orderings that were played, and the spends in them. */
  scenes: Record<string, { orderings: number; spends: number }>;
  violation?: Violation & { scene: string; trace: string[] };
}

/** The operator may do either of these at any point, as often as it likes, or never. */
const OPERATOR: Cue[] = [(realm) => void runTimers(realm), (realm) => void pressAll(realm)];

/** A refusal leaves the kernel as it was, but the model has still heard a bank whose word the kernel passed over. */
const hasMoved = (before: Realm, after: Realm) =>
  after.time > before.time ||
  after.trail
    .slice(before.trail.length)
    .some(({ isLogged, result }) => isLogged || result.endsWith("nothing_new"));

function* orderingsFrom(realm: Realm, cues: Cue[], depth: number): Generator<[before: Realm, after: Realm]> {
  for (const cue of depth > 0 ? [...cues, ...OPERATOR] : []) {
    const next = fork(realm);
    playCue(next, cue);
    if (!hasMoved(realm, next)) continue;
    yield [realm, next];
    yield* orderingsFrom(
      next,
      cues.filter((other) => other !== cue),
      depth - 1,
    );
  }
}

/** Plays every ordering of up to `depth` moves of each scene. */
export function explore(depth: number, scenes = Object.keys(SCENES)): ExplorationReport {
  const furnished = furnishedRealm(openStage("stand-in"));
  const report: ExplorationReport = { depth, scenes: {} };
  for (const scene of scenes) {
    const { opening, cues } = SCENES[scene]!;
    const opened = fork(furnished);
    for (const cue of opening) playCue(opened, cue);
    const counts = (report.scenes[scene] = { orderings: 0, spends: 0 });
    for (const [before, { trail, model }] of orderingsFrom(opened, cues, depth)) {
      counts.orderings++;
      counts.spends += spendsIn(trail.slice(before.trail.length));
      const [violation] = model.violations;
      if (violation) return { ...report, violation: { ...violation, scene, trace: linesOf(trail) } };
    }
  }
  return report;
}
