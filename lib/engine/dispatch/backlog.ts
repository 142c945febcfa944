import { haltOf } from "../../kernel/evidence/halt";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { operationOf } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { GATEWAY_EXECUTOR } from "../../kernel/tokens/token";
import { blockOnSending } from "../block-on-sending";
import type { Gateway } from "../gateway";
import { graceMsOf } from "./call";
import { keepPace, type Pace } from "./pace";
import { DEFAULT_CALLS_AT_ONCE } from "./slots";
import { awaitsCall } from "./spend";

const MAX_RETRY_MS = 300_000;
/** After an attempt that left an intent unspent, so that it does not keep a slot from those behind it. */
const PUT_OFF_MS = 2000;

export const connectorIdOf = (state: RealmState, { proposal }: OpenIntent) =>
  operationOf(state, proposal.action).connector;

/** What takes one slot: the intent, or all the lines of its batch at a connector that takes them together. */
export function subjectOf(gateway: Gateway, intent: OpenIntent): string {
  const { id, source } = intent.proposal;
  if (source.kind !== "batch") return id;
  const connector = connectorIdOf(gateway.peek(), intent);
  return gateway.connector(connector).takesBatches ? `${source.batch} ${connector}` : id;
}

export const maySpend = (state: RealmState, intent: OpenIntent | undefined, time: number): boolean =>
  awaitsCall(intent) &&
  time >= (intent.deferred?.until ?? 0) &&
  !blockOnSending(state, intent, time) &&
  !haltOf(state, time);

/** What could use a slot at one connector, oldest first. The log is the queue: this is only an index of it. */
export interface Lane {
  unspent: Set<string>;
  /** The same for lines of batches, which take turns with single intents so that none waits behind thousands. */
  unspentLines: Set<string>;
  isTurnOfLines: boolean;
  linesInFlight: number;
  /** Spent, with no outcome yet, and due to be asked about again. */
  unsettled: Set<string>;
  pace: Pace;
  /** False until a connector that has a `fault` has shown none. */
  isReady: boolean;
}

export const addUnspent = (lane: Lane, { proposal }: OpenIntent): void =>
  void (proposal.source.kind === "batch" ? lane.unspentLines : lane.unspent).add(proposal.id);

export const hasUnspent = ({ unspent, unspentLines }: Lane) => unspent.size + unspentLines.size > 0;

export function keepBacklog(gateway: Gateway, isAttended: (subject: string) => boolean) {
  const lanes = new Map<string, Lane>();
  /** In realm time. */
  const retryAt = new Map<string, number>();
  /** By `performance.now()`. */
  const putOffUntil = new Map<string, number>();

  function laneOf(connector: string): Lane {
    if (!lanes.has(connector)) {
      const { fault, callsAtOnce = DEFAULT_CALLS_AT_ONCE } = gateway.connector(connector);
      lanes.set(connector, {
        unspent: new Set(),
        unspentLines: new Set(),
        isTurnOfLines: false,
        linesInFlight: 0,
        unsettled: new Set(),
        pace: keepPace(callsAtOnce),
        isReady: !fault,
      });
    }
    return lanes.get(connector)!;
  }

  function isDueAgain(state: RealmState, intent: OpenIntent, time: number, isUncalled: boolean): boolean {
    const spentAt = intent.reservation?.spentAt;
    if (spentAt === undefined || intent.token!.executor !== GATEWAY_EXECUTOR) return false;
    const connector = gateway.connector(connectorIdOf(state, intent));
    // A stop does not wait for the next retry, which may be minutes away.
    if (connector.withdraw && intent.status === "executing" && retryAt.has(intent.proposal.id))
      if (blockOnSending(state, intent, time)) return true;
    return isUncalled || time >= (retryAt.get(intent.proposal.id) ?? spentAt + graceMsOf(connector, intent));
  }

  return {
    lanes,
    laneOf,
    putOff: (id: string) => void putOffUntil.set(id, performance.now() + PUT_OFF_MS),
    /** Each pause is as long as the intent has been open since its spend. */
    noteRetry({ proposal, reservation }: OpenIntent, time: number): void {
      retryAt.set(proposal.id, time + Math.min(MAX_RETRY_MS, time - reservation!.spentAt!));
    },
    /** Finds what other replicas authorized, what a crash left, and what a lifted freeze released. */
    refresh(state: RealmState, time: number, isUncalled: (intent: OpenIntent) => boolean): void {
      const now = performance.now();
      // A retry is further off than the longest pause only if the realm's clock has been set back.
      for (const [id, at] of retryAt)
        if (state.intents.get(id)?.reservation?.spentAt === undefined || at > time + MAX_RETRY_MS)
          retryAt.delete(id);
      for (const [id, until] of putOffUntil) if (until <= now) putOffUntil.delete(id);
      for (const { unspent, unspentLines, unsettled, pace } of lanes.values()) {
        unspent.clear();
        unspentLines.clear();
        unsettled.clear();
        pace.newRound();
      }
      for (const [id, intent] of state.intents) {
        if (!intent.token || isAttended(subjectOf(gateway, intent))) continue;
        if (isDueAgain(state, intent, time, isUncalled(intent)))
          laneOf(connectorIdOf(state, intent)).unsettled.add(id);
        else if (!putOffUntil.has(id) && maySpend(state, intent, time))
          addUnspent(laneOf(connectorIdOf(state, intent)), intent);
      }
    },
  };
}
