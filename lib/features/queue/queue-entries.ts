import { approvalBy } from "../../kernel/approvals/approval-request";
import { formatMoney } from "../../kernel/money/money";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { isRefusal } from "../../kernel/refusal";
import type { Person, RealmState } from "../../kernel/state";
import { ALARMS, alarmsOf, type Alarm } from "./alarms";
import { perWaiting, soonestFirst, waitingBatches, waitingIntents, type Waiting } from "./waiting";

export interface QueueRow {
  kind: "intent" | "batch" | "plan";
  id: string;
  /** The title of the operation, or of the first of them. */
  operation: string | undefined;
  /** Its id until the row has been named. */
  payee: string | undefined;
  lines: number;
  amounts: string[];
  agent: string;
  risk: number | undefined;
  /** The codes of the holds, those of rules first. */
  holds: string[];
  alarms: Alarm[];
  deadline: number;
  mine: boolean;
  escalated: boolean;
}

/** Enough of a row to filter and order it. Only those on the page are made into rows. */
export interface QueueEntry {
  index: number;
  deadline: number;
  mine: boolean;
  /** The enrolled agent. */
  agent: string;
  holds: string[];
  waiting: Waiting | undefined;
  row(): QueueRow;
}

export const riskOf = ({ lines }: Waiting) =>
  lines.reduce((highest, { intent }) => Math.max(highest, intent.findings.risk.score), 0);

export const holdCodesOf = ({ approvalRequest }: Waiting) => [
  ...new Set(
    approvalRequest.obligations
      .filter(({ kind }) => kind === "approval")
      .sort((left, right) => Number(!left.rule) - Number(!right.rule))
      .map(({ code }) => code),
  ),
];

export function alarmsIn({ lines }: Waiting): Alarm[] {
  const found = new Set(
    lines.flatMap(({ intent: { obligations, findings, proposal } }) =>
      alarmsOf(obligations, findings.risk, proposal.facts?.payee?.nameCheck),
    ),
  );
  return (Object.keys(ALARMS) as Alarm[]).filter((alarm) => found.has(alarm));
}

function entryOf(state: RealmState, waiting: Waiting, person: Person, time: number): QueueEntry {
  const { kind, id, index, deadline, approvalRequest, lines } = waiting;
  const { agent, operation, payee } = lines[0]!.checked;
  const mine = !isRefusal(approvalBy(state, approvalRequest, person, time));
  const holds = holdCodesOf(waiting);
  const row = () => ({
    ...{ kind, id, deadline, mine },
    operation: operation.title,
    payee: kind === "intent" ? payee?.id : undefined,
    lines: lines.length,
    amounts: approvalRequest.totals.map(formatMoney),
    agent: agent.name,
    risk: riskOf(waiting),
    holds,
    alarms: alarmsIn(waiting),
    escalated: approvalRequest.chased === "escalated",
  });
  return { index, deadline, mine, agent: agent.id, holds, waiting, row };
}

function entryOfPlan(state: RealmState, plan: OpenPlan, person: Person, time: number): QueueEntry {
  const { index, deadline, submission, proof } = plan;
  const agent = state.agents.get(state.agents.get(submission.agent)!.root)!;
  const mine = !checkPlanVoter(state, plan, person, time);
  const row = (): QueueRow => ({
    ...{ kind: "plan", id: submission.id, deadline, mine },
    operation: undefined,
    payee: undefined,
    lines: 0,
    amounts: Object.entries(proof.exposure).map(([currency, most]) => `${most} ${currency}`),
    agent: agent.name,
    risk: undefined,
    holds: [],
    alarms: [],
    escalated: false,
  });
  return { index, deadline, mine, agent: agent.id, holds: [], waiting: undefined, row };
}

const entryFor = perWaiting<QueueEntry>();
const entriesFor = perWaiting<QueueEntry[]>();

/** Soonest first. */
export function queueEntries(state: RealmState, person: Person, time: number): readonly QueueEntry[] {
  const toEntry = (waiting: Waiting) =>
    entryFor(waiting, () => entryOf(state, waiting, person, time), person.id);
  const intents = waitingIntents(state, time);
  const entries = entriesFor(intents, () => intents.map(toEntry), person.id);
  const plans = [...state.plans.values()].filter(({ status }) => status === "held");
  const others = [
    ...waitingBatches(state, time).map(toEntry),
    ...plans.map((plan) => entryOfPlan(state, plan, person, time)),
  ];
  return others.length === 0 ? entries : entries.concat(others).sort(soonestFirst);
}
