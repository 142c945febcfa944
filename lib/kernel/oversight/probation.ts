import type { Reason } from "../approvals/obligation";
import type { OpenIntent } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import { operationOf } from "../lookup";
import type { Agent, RealmState } from "../state";
import { requiredSamples, type DriftRate, type Tally } from "./drift";
import type { ModelRecord } from "./state";

export const DRIFT_SHIFT = 0.1;
export const DRIFT_ERROR = 0.05;
export const PROBATION_SAMPLES = requiredSamples(DRIFT_SHIFT, DRIFT_ERROR);

/** An agent names its own versions, so only this many are followed. Any others stay on probation. */
const MAX_VERSIONS_ON_PROBATION = 20;

const emptyTally = (): Tally => ({ samples: 0, denied: 0, held: 0, rejected: 0 });

/** What probation itself adds would otherwise always look like drift. */
const isProbation = ({ rule }: Reason) => rule === "probation";

function recordFor(
  { oversight }: RealmState,
  agent: Agent,
  model: string,
  time: number,
): ModelRecord | undefined {
  let records = oversight.models.get(agent.id);
  if (!records) oversight.models.set(agent.id, (records = new Map()));
  const known = records.get(model);
  if (known) return known;
  const untested = [...records].filter(([name]) => !agent.models.includes(name));
  if (!agent.models.includes(model) && untested.length >= MAX_VERSIONS_ON_PROBATION) {
    // A version that has drifted is never forgotten, or new names would buy it a second test.
    const [least] = untested
      .filter(([, { test }]) => !test)
      .sort(([, left], [, right]) => left.counting.samples - right.counting.samples);
    if (!least) return undefined;
    records.delete(least[0]);
  }
  return records.set(model, { since: time, counting: emptyTally() }).get(model);
}

type Proposed = Pick<OpenIntent, "proposal" | "time">;

function count(state: RealmState, { proposal, time }: Proposed, fates: Record<DriftRate, boolean>): void {
  const { model, source, action } = proposal;
  if (model === undefined || !standsAlone(source) || operationOf(state, action).class === "read") return;
  const agent = state.agents.get(state.agents.get(proposal.agent)!.root)!;
  const record = recordFor(state, agent, model, time);
  if (!record) return;
  const established = agent.models.includes(model);
  if (established && record.counting.samples >= PROBATION_SAMPLES) {
    [record.sample, record.counting] = [record.counting, emptyTally()];
  }
  const { counting } = record;
  if (counting.samples >= PROBATION_SAMPLES) return;
  counting.samples++;
  if (fates.denied) counting.denied++;
  if (fates.held) counting.held++;
  if (fates.rejected) counting.rejected++;
}

/** The lines of a batch and the steps of a plan are not independent, so only the first is a sample. */
function standsAlone(source: Proposal["source"]): boolean {
  return source.kind === "plan" ? source.first === true : source.kind === "envelope";
}

export function countDenial(state: RealmState, denied: Proposed, grounds: Reason[]): void {
  if (!grounds.every(isProbation)) count(state, denied, { denied: true, held: false, rejected: false });
}

/**
 * Counts an intent when its wait ends. One that was withdrawn or left to expire is no sample: an agent
 * could otherwise serve its probation with intents that nobody looked at.
 */
export function recordProbationOutcome(state: RealmState, intent: OpenIntent, status: string): void {
  if (status === "cancelled" || status === "expired") return;
  count(state, intent, {
    denied: status === "denied",
    held: intent.obligations.some((due) => due.kind === "approval" && !isProbation(due)),
    rejected: status === "rejected" || status === "changes_requested",
  });
}

const fullSampleOf = (record: ModelRecord | undefined) =>
  record?.counting.samples === PROBATION_SAMPLES ? record.counting : record?.sample;

/** The latest version past probation, preferring one that has a full sample, and what is known of it. */
export function baselineOf(
  { oversight }: RealmState,
  agent: Agent,
): { previous: string; tally: Tally } | undefined {
  const records = oversight.models.get(agent.id);
  const previous =
    agent.models.findLast((model) => fullSampleOf(records?.get(model))) ??
    agent.models.findLast((model) => records?.has(model));
  if (previous === undefined) return undefined;
  const record = records!.get(previous)!;
  return { previous, tally: fullSampleOf(record) ?? record.counting };
}

/** The baseline to test a version against, once both samples are full and if it has never been tested. */
export function testableAgainst(state: RealmState, agent: Agent, model: string) {
  const record = state.oversight.models.get(agent.id)?.get(model);
  if (!record || record.test || record.counting.samples < PROBATION_SAMPLES || agent.models.includes(model))
    return undefined;
  const baseline = baselineOf(state, agent);
  return baseline?.tally.samples === PROBATION_SAMPLES
    ? { ...baseline, current: record.counting }
    : undefined;
}

export function endProbation(agent: Agent, model: string): void {
  agent.models = [...agent.models, model].slice(-100);
}

/** A version that admins take off an agent's list starts its probation afresh. */
export function forgetModels({ oversight }: RealmState, agent: Agent, kept: readonly string[]): void {
  for (const model of agent.models) if (!kept.includes(model)) oversight.models.get(agent.id)?.delete(model);
}
