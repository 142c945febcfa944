import { z } from "zod";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { readChange, type Change } from "../../kernel/all-changes";
import type { Entry } from "../../kernel/all-commands";
import { idSchema } from "../../kernel/catalogue/names";
import { RECALL_STAGES, type RecallStage } from "../../kernel/intents/recall";
import { canBeClosed } from "../../kernel/intents/revalidate";
import { hasRole } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { personOfEntry } from "../evidence/landmarks-projection";
import { searchEntries } from "../evidence/search-entries";
import { OVERSEERS } from "../grants/names";
import { describeOpen } from "../queue/open-items";
import { rootOf } from "../reports/cells";
import { query } from "../reports/conditions";
import { figuresOf, type Figure } from "../reports/figures";
import { filterSchema, periodOf } from "../reports/filter";
import { newestRows, summaryOf } from "../reports/intent-rows";
import { select, type Selection } from "../reports/selection";
import { cellsOf } from "../reports/totals";
import { currentOrders } from "../standing-orders/running";

const PAGE_ROWS = 200;
const NAMED = 200;
const MEASURES = ["freeze.set", "freeze.lifted", "agent.suspended", "agent.reinstated"];
const MOST_OF_A_MEASURE = 100;

const incidentSchema = filterSchema
  .pick({ from: true, fromTime: true, to: true, toTime: true, zone: true })
  .required({ from: true })
  .extend({ agent: idSchema, cursor: z.coerce.number().int().min(0).optional() });

/** Whenever it was proposed: what is still to go may be older than the incident. */
function openWorkOf(state: RealmState, agent: string, time: number) {
  const intents = [...state.intents.values()].filter(({ proposal }) => rootOf(proposal.agent) === agent);
  const plans = [...state.plans.values()].filter(
    ({ submission, ending }) => rootOf(submission.agent) === agent && !ending,
  );
  const orders = currentOrders(state, time).filter((order) => rootOf(order.agent) === agent);
  const running = orders.filter(({ stopped }) => !stopped);
  const stoppable = intents.filter((intent) => canBeClosed(intent) && !intent.ending);
  // A plan's bound already counts the step that it waits at.
  const steps = new Set(plans.map(({ intent }) => intent));
  return {
    waiting: [...stoppable.filter(({ proposal }) => !steps.has(proposal.id)), ...plans, ...running],
    inFlight: intents.filter((intent) => !canBeClosed(intent)),
    atBank: orders.filter((order) => order.stopped && order.money === "real"),
    target: {
      // Those in flight too, so that none is sent again.
      intents: [
        ...intents.flatMap(({ proposal, ending }) => (ending ? [] : proposal.id)),
        ...running.map(({ id }) => id),
      ],
      plans: plans.map(({ submission }) => submission.id),
    },
  };
}

async function recallsIn({ gateway, start, end, conditions }: Selection) {
  const rows = await query<{
    id: string;
    stage: RecallStage;
    recovered: string | null;
    currency: string;
    minor: bigint;
  }>(
    gateway,
    (bind) => `SELECT "id", "stage", "recovered", "currency", "amountMinor" AS "minor"
      FROM "Recall" CROSS JOIN "Intent" WHERE "Recall"."realm" = ${bind(gateway.id)} AND "Recall"."entry" >= ${start}
      AND "id" = "intent" AND "Intent"."entry" >= ${start} AND "Intent"."entry" < ${end}
      AND ${conditions.map(({ sql }) => sql(bind, start, end)).join(" AND ")}`,
  );
  const figure = (stage: RecallStage): Figure => {
    const own = rows.filter((row) => row.stage === stage);
    const amounts = own.map(({ recovered, currency, minor }) =>
      recovered ? money(recovered) : { currency, minor: BigInt(minor) },
    );
    return { count: own.length, totals: totalsOf(amounts).map(formatMoney) };
  };
  return {
    byIntent: new Map(rows.map(({ id, stage, recovered }) => [id, { stage, recovered }])),
    figures: Object.fromEntries(RECALL_STAGES.map((stage) => [stage, figure(stage)])) as Record<
      RecallStage,
      Figure
    >,
  };
}

/** The freezes and suspensions that bore on the agent from the incident's start, oldest first. */
async function measuresOn(gateway: Gateway, agent: string, start: number) {
  const end = gateway.peek().size;
  const pages = await Promise.all(
    MEASURES.map((type) => searchEntries(gateway, { start, end, type }, MOST_OF_A_MEASURE)),
  );
  const measures = pages
    .flatMap(({ entries }) => entries)
    .flatMap(({ leaf, objects }) => {
      const entry = JSON.parse(leaf) as Entry;
      if (entry.command.kind !== "change.sign") return [];
      const change = readChange(objects?.[entry.command.change]) as Change;
      const scope = change.kind === "freeze.set" || change.kind === "freeze.lift" ? change.scope : undefined;
      const isOwn = scope
        ? scope.of === "agent" && scope.id === agent
        : "id" in change && change.id === agent;
      if (!isOwn && scope?.of !== "realm") return [];
      const reason = "reason" in change ? change.reason : undefined;
      return {
        index: entry.index,
        time: entry.time,
        type: entry.type,
        isOwn,
        person: personOfEntry(entry)!,
        reason,
      };
    });
  return measures.sort((left, right) => left.index - right.index);
}

/** All that an agent and its sub-agents proposed since a moment, all that they still have open, and what was done. */
export async function readIncident(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const found = await readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const asked = parseWith(incidentSchema, input);
    if (isRefusal(asked)) return asked;
    const agent = state.agents.get(asked.agent);
    if (!agent) return refuse("invalid", "invalid_input", "There is no such agent", "agent");
    const { id, name, owner, suspended } = agent;
    const frozen = state.freezes.has(`agent ${id}`);
    return {
      asked,
      open: openWorkOf(state, id, time),
      agent: { id, name, owner, suspended, frozen, realmFrozen: state.freezes.has("realm") },
      subAgents: [...state.agents.values()].filter((other) => other.root === id).length - 1,
      mayAct: hasRole(person, "admin"),
      asOf: { time, entries: state.size },
    };
  });
  if (isRefusal(found)) return found;
  const { asked, open, ...now } = found;
  const { cursor = Infinity, ...filter } = asked;
  const selection = await select(gateway, filter);
  if (isRefusal(selection)) return selection;
  const end = Math.min(selection.end, cursor);
  const [{ cells }, rows, recalls, measures, waiting, inFlight, atBank] = await Promise.all([
    cellsOf(selection),
    newestRows({ ...selection, end }, PAGE_ROWS + 1),
    recallsIn(selection),
    measuresOn(gateway, asked.agent, selection.start),
    describeOpen(gateway, open.waiting, NAMED),
    describeOpen(gateway, open.inFlight, NAMED),
    describeOpen(gateway, open.atBank, NAMED),
  ]);
  const intents = rows
    .slice(0, PAGE_ROWS)
    .map(async (row) => ({ ...(await summaryOf(gateway, row)), recall: recalls.byIntent.get(row.id) }));
  return {
    ...now,
    ...periodOf(asked),
    ...{ filter, measures, waiting, inFlight, atBank },
    target: open.target,
    figures: figuresOf(gateway.peek(), cells),
    recalls: recalls.figures,
    intents: await Promise.all(intents),
    next: rows[PAGE_ROWS] && Number(rows[PAGE_ROWS - 1]!.entry),
  };
}

export type Incident = Exclude<Awaited<ReturnType<typeof readIncident>>, Refusal>;
