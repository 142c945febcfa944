import { furnishedRealm } from "./furnish";
import { payLegitimate } from "./legitimate";
import type { Violation } from "./model/acts";
import { play } from "./play";
import { linesOf, shorten } from "./replay";
import { openStage, type Signatures } from "./stage";

/** Short realms keep the state small, and a trace short. */
export const STEPS_PER_REALM = 400;

export interface SimulationOptions {
  steps: number;
  seed: string;
  /** The number of the first realm. Each has its own random numbers, so any can be played alone. */
  from?: number;
  signatures?: Signatures;
  /** Shortening a trace takes a few seconds. */
  withTrace?: boolean;
  onProgress?(steps: number): void;
}

export interface SimulationReport {
  seed: string;
  signatures: Signatures;
  steps: number;
  realms: number;
  entries: number;
  legitimate: { payments: number; unpaid: number };
  /** The run ends at the first. Invariant 0 means that a legitimate request was not paid. */
  violation?: Violation & { realm: number; trace: string[] };
  /** How often each move, entry, refusal, payment and collision occurred. */
  counts: Record<string, number>;
}

export function simulate(options: SimulationOptions): SimulationReport {
  const { seed, from = 0, signatures = "stand-in", withTrace = true } = options;
  const counts = new Map<string, number>();
  const furnished = furnishedRealm(openStage(signatures));
  furnished.model.count = (what) => void counts.set(what, (counts.get(what) ?? 0) + 1);
  const legitimate = { payments: 0, unpaid: 0 };
  const report: Omit<SimulationReport, "counts"> = {
    seed,
    signatures,
    steps: 0,
    realms: 0,
    entries: 0,
    legitimate,
  };

  while (report.steps < options.steps && !report.violation) {
    const number = from + report.realms++;
    const { realm, steps } = play(
      furnished,
      `${seed} ${number}`,
      Math.min(STEPS_PER_REALM, options.steps - report.steps),
    );
    const [played, { violations }] = [realm.trail.length, realm.model];
    const { payments, unpaid } = violations.length > 0 ? { payments: 0, unpaid: [] } : payLegitimate(realm);
    report.steps += steps;
    report.entries += realm.stored.length;
    legitimate.payments += payments;
    legitimate.unpaid += unpaid.length;
    const [violation] = violations;
    if (violation) {
      const trace = withTrace ? linesOf(shorten(furnished, realm.trail, violation.fault)) : [];
      report.violation = { ...violation, realm: number, trace };
    } else if (unpaid.length > 0) {
      const trace = linesOf(realm.trail.slice(played));
      report.violation = { invariant: 0, fault: `${unpaid[0]} was not paid`, realm: number, trace };
    }
    options.onProgress?.(report.steps);
  }
  return {
    ...report,
    counts: Object.fromEntries([...counts].sort(([left], [right]) => (left < right ? -1 : 1))),
  };
}
