import { approvalBy } from "../../kernel/approvals/approval-request";
import { formatMoney, money, type Money } from "../../kernel/money/money";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { isRefusal } from "../../kernel/refusal";
import type { Person, RealmState } from "../../kernel/state";
import { ALARMS, alarmsOf, type Alarm } from "./alarms";
import type { Caution } from "./cautions";
import { perWaiting, soonestFirst, waitingBatches, waitingIntents, type Waiting } from "./waiting";

/** What the state alone says of a row. */
export interface BareRow {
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

export interface QueueRow extends BareRow {
  /** The start of the agent's business case, and how many documents that names. */
  firstLine: string | undefined;
  documents: number;
  cautions: Caution[];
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
  amounts: Money[];
  /** The entry that carries the signed request. */
  request: number;
  row(): BareRow;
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
  const { source } = lines[0]!.intent.proposal;
  const ownLine = source.kind === "batch" ? lines[0]!.intent.index - source.line : index;
  const request = source.kind === "plan" ? state.plans.get(source.plan)!.index : ownLine;
  return {
    index,
    deadline,
    mine,
    agent: agent.id,
    holds,
    waiting,
    amounts: approvalRequest.totals,
    request,
    row,
  };
}

function entryOfPlan(state: RealmState, plan: OpenPlan, person: Person, time: number): QueueEntry {
  const { index, deadline, submission, proof } = plan;
  const agent = state.agents.get(state.agents.get(submission.agent)!.root)!;
  const mine = !checkPlanVoter(state, plan, person, time);
  const amounts = Object.entries(proof.exposure).map(([currency, most]) => money(`${most} ${currency}`));
  const row = (): BareRow => ({
    ...{ kind: "plan", id: submission.id, deadline, mine },
    operation: undefined,
    payee: undefined,
    lines: 0,
    amounts: amounts.map(formatMoney),
    agent: agent.name,
    risk: undefined,
    holds: [],
    alarms: [],
    escalated: false,
  });
  return {
    index,
    deadline,
    mine,
    agent: agent.id,
    holds: [],
    waiting: undefined,
    amounts,
    request: index,
    row,
  };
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
