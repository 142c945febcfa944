import { randomBytes } from "node:crypto";
import type { Order } from "../adapters/connectors/connector";
import type { OpenIntent } from "../kernel/intents/open-intent";
import type { RealmState } from "../kernel/state";
import { blockOnSending } from "./block-on-sending";
import { ENTRIES_PER_TURN } from "./commit";
import { keepAnswers } from "./dispatch/answers";
import {
  addUnspent,
  connectorIdOf,
  hasUnspent,
  keepBacklog,
  maySpend,
  subjectOf,
  type Lane,
} from "./dispatch/backlog";
import { callConnector, type FirstCall } from "./dispatch/call";
import { newsIn } from "./dispatch/news-in";
import { callSlots, DEFAULT_CALLS_AT_ONCE, type Job } from "./dispatch/slots";
import { awaitsCall, prepareAndSpend, spendOf } from "./dispatch/spend";
import { dueAtOnce } from "./follow-ups";
import type { Gateway, Logged, Submission } from "./gateway";
import { inTurns } from "./in-turns";
import { DamagedOrder, ordersOf } from "./order";
import { repeat, type Service } from "./repeat";

const ROUND_MS = 500;
/** More would only lengthen the commits that everybody else waits for. */
const MAX_LINES_IN_FLIGHT = 128;

/** `content` is the intent's action, if it was in the commit that spent. */
type Spent = FirstCall & { content: string | undefined };
type Fitness = (state: RealmState, intent: OpenIntent, time: number) => boolean;

/**
 * Calls connectors, each within its own slots. An intent stays `authorized` until it has a slot. Its token is
 * spent then, and it keeps the slot until the answer is logged.
 */
export function startDispatcher(gateway: Gateway): Service {
  const { log, sending } = gateway;
  /** Logged with each spend, so that this process knows its own after a commit that was not confirmed. */
  const sender = randomBytes(9).toString("base64url");
  /** The intents for which this process submitted a spend and has made no call. */
  const uncalled = new Set<string>();
  /** Slots whose spends are in the commit that is being made. */
  const claims = new Map<string, (spent?: Spent) => void>();

  const sizeOf = (connector: string) => gateway.connector(connector).callsAtOnce ?? DEFAULT_CALLS_AT_ONCE;
  const slots = callSlots(log, sizeOf, nextJob);
  const backlog = keepBacklog(gateway, slots.isAttended);
  const answers = keepAnswers(gateway);
  const isUncalled = ({ proposal, token }: OpenIntent) =>
    uncalled.has(proposal.id) && token!.spentBy === sender;

  async function send(connector: string, orders: (Order | DamagedOrder)[], first?: FirstCall) {
    const coming = await callConnector(gateway, gateway.connector(connector), orders, first);
    for (const id of coming.keys()) uncalled.delete(id);
    const lane = backlog.laneOf(connector);
    async function record(order: Order | DamagedOrder) {
      const answer = await coming.get(order.id);
      if (!answer) return;
      if (answer.status === "later") lane.isReady = false;
      if ("afterMs" in answer) lane.pace.slowDown(gateway.now(), answer.afterMs);
      else lane.pace.speedUp();
      const sent = order instanceof DamagedOrder ? {} : order;
      const news = newsIn(answer, sent, gateway.peek().intents.get(order.id), gateway.now());
      if (news) await answers.record(order.id, news);
    }
    await (orders.length === 1 ? record(orders[0]!) : inTurns(orders, record, ENTRIES_PER_TURN));
  }

  /** The fast path: with a slot free and nobody ahead, the spend shares the commit that minted the token. */
  function spendAtOnce(state: RealmState, intent: OpenIntent): Submission | undefined {
    const { id, source } = intent.proposal;
    if (sending.isStopping || slots.isAttended(id) || intent.deferred) return undefined;
    const connector = connectorIdOf(state, intent);
    const lane = backlog.laneOf(connector);
    const isClear = lane.unspent.size === 0 && lane.isReady && lane.pace.maySend(gateway.now());
    // Reading back the orders of thousands of lines takes a while, during which they must stay stoppable.
    if (source.kind === "batch" || !isClear || !slots.hasFree(connector))
      return void addUnspent(lane, intent);

    const spend = spendOf(gateway, state, intent, sender);
    uncalled.add(id);
    slots.take(connector, {
      subject: id,
      run: () =>
        lane.pace.during("send", async () => {
          const spent = await new Promise<Spent | undefined>((resolve) => claims.set(id, resolve));
          if (spent) await send(connector, await ordersOf(gateway, [intent], spent.content), spent);
        }),
    });
    return spend;
  }

  /** A claim whose spend is not among these entries was refused, or was in a commit that failed. */
  function endClaims(logged: Logged[]) {
    if (claims.size === 0) return;
    const confirmedAt = performance.now();
    for (const [position, { entry }] of logged.entries()) {
      if (entry.command.kind !== "token.spend") continue;
      const digest = gateway.peek().intents.get(entry.intent!)?.proposal.action.digest ?? "";
      // An intent that did not wait was decided by the entry before, which saves reading its action back.
      claims.get(entry.intent!)?.({ confirmedAt, content: logged[position - 1]?.attachments?.[digest] });
    }
    for (const end of claims.values()) end();
    claims.clear();
  }

  /** A batch that is being released, here or by another replica, is taken whole or left for a later round. */
  async function linesOf(subject: string, isFit: Fitness): Promise<OpenIntent[]> {
    await gateway.submitAll([]);
    return gateway.read((state, time) => {
      const lines = [...state.intents.values()].filter((line) => subjectOf(gateway, line) === subject);
      const isReleasing = (line: OpenIntent) =>
        !line.token && dueAtOnce(state, line, time)?.kind === "token.mint";
      return lines.some(isReleasing) ? [] : lines.filter((line) => isFit(state, line, time));
    });
  }

  /** The job for the first of `ids` that is fit for it, and for any lines that go with that one. */
  function jobFor(
    ids: Set<string>,
    isFit: Fitness,
    work: (intents: OpenIntent[]) => Promise<void>,
  ): Job | undefined {
    for (const id of ids) {
      ids.delete(id);
      const intent = gateway.peek().intents.get(id);
      if (!intent || !isFit(gateway.peek(), intent, gateway.now())) continue;
      const subject = subjectOf(gateway, intent);
      if (slots.isAttended(subject)) continue;
      if (subject === id) return { subject, run: () => work([intent]) };
      return { subject, run: () => linesOf(subject, isFit).then(work) };
    }
    return undefined;
  }

  async function spendAndSend(connector: string, intents: OpenIntent[]) {
    const ids = intents.map(({ proposal }) => proposal.id);
    for (const id of ids) uncalled.add(id);
    const orders = await prepareAndSpend(gateway, intents, sender).finally(() => {
      for (const id of ids) if (awaitsCall(gateway.peek().intents.get(id))) backlog.putOff(id);
    });
    if (orders.length > 0) await send(connector, orders, { confirmedAt: performance.now() });
  }

  async function askAgain(connector: string, intents: OpenIntent[]) {
    const first = intents.every(isUncalled) ? { confirmedAt: -Infinity } : undefined;
    if (!first) for (const intent of intents) backlog.noteRetry(intent, gateway.now());
    await send(connector, await ordersOf(gateway, intents), first);
  }

  function lineJob(lane: Lane, work: (intents: OpenIntent[]) => Promise<void>): Job | undefined {
    const job = lane.linesInFlight < MAX_LINES_IN_FLIGHT && jobFor(lane.unspentLines, maySpend, work);
    if (!job) return undefined;
    lane.linesInFlight++;
    return { ...job, run: () => job.run().finally(() => lane.linesInFlight--) };
  }

  function nextJob(connector: string): Job | undefined {
    // A database that may be an old copy does not know what has been sent, so not even a retry is safe.
    if (sending.isStopping || gateway.impediment() || gateway.peek().evidence.divergence) return undefined;
    const lane = backlog.laneOf(connector);
    const { unsettled, pace, isReady } = lane;
    // An order can be withdrawn even from a connector that could not take it.
    const mayAsk: Fitness = (state, intent, time) =>
      intent.reservation?.spentAt !== undefined && (isReady || !!blockOnSending(state, intent, time));
    const retry =
      pace.mayAsk(gateway.now(), hasUnspent(lane)) &&
      jobFor(unsettled, mayAsk, (intents) => pace.during("ask", () => askAgain(connector, intents)));
    if (retry || !isReady || !pace.maySend(gateway.now())) return retry || undefined;
    const work = (intents: OpenIntent[]) => pace.during("send", () => spendAndSend(connector, intents));
    const single = () => jobFor(lane.unspent, maySpend, work);
    lane.isTurnOfLines = !lane.isTurnOfLines;
    return lane.isTurnOfLines ? (lineJob(lane, work) ?? single()) : (single() ?? lineJob(lane, work));
  }

  /** Starts what waits at a connector, once it has shown that it could take it. */
  async function wake(connector: string) {
    const lane = backlog.laneOf(connector);
    const fault = await gateway.connector(connector).fault?.();
    if (fault) {
      const notice = {
        title: `A server cannot send to the connector ${connector}`,
        lines: [fault],
        path: "/connectors",
      };
      gateway.alerts.raise({ ...notice, type: "connector.unusable", realm: gateway.id, key: connector });
    }
    lane.isReady = !fault;
    slots.fill(connector);
  }

  const waking = new Map<string, Promise<void>>();
  function wakeAll() {
    for (const [connector, lane] of backlog.lanes) {
      if (sending.isStopping || !(hasUnspent(lane) || lane.unsettled.size > 0)) continue;
      if (waking.has(connector) || !slots.hasFree(connector)) continue;
      const woken = wake(connector)
        .catch((error: unknown) => log.warn({ err: error, connector }, "Sending was put off"))
        .then(() => void waking.delete(connector));
      waking.set(connector, woken);
    }
  }

  async function round() {
    await answers.recordSaved();
    await gateway.read((state, time) => {
      endClaims([]);
      for (const id of uncalled) if (!state.intents.has(id)) uncalled.delete(id);
      backlog.refresh(state, time, isUncalled);
    });
    wakeAll();
  }

  sending.spendAtOnce = spendAtOnce;
  const unsubscribe = gateway.onCommit((logged, own) => {
    if (!own) return;
    endClaims(logged);
    wakeAll();
  });
  const rounds = repeat(log, ROUND_MS, round);
  return {
    async stop() {
      sending.isStopping = true;
      await rounds.stop();
      await Promise.all([gateway.idle(), ...waking.values()]);
      endClaims([]);
      await slots.idle();
      unsubscribe();
    },
  };
}
