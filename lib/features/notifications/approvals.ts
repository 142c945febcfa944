import type { Logged } from "../../engine/gateway";
import type { Projector } from "../../engine/projector";
import { changesMadeBy } from "../../formats/entries/changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { approvalBy, isReachable } from "../../kernel/approvals/approval-request";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { ALARMS } from "../queue/alarms";
import { alarmsIn, holdCodesOf, riskOf } from "../queue/queue-entries";
import { unreachableHolds } from "../queue/unreachable";
import { waitingBatch, waitingBatches, waitingIntent, waitingIntents, type Waiting } from "../queue/waiting";
import { adminsOf, notify, type Announcement } from "./notify";

const OPENINGS = {
  held: "Approval needed",
  voted: "Another approval needed",
  reminded: "Reminder",
  escalated: "Escalated",
  unapprovable: "Too few people can approve",
};

type Step = keyof typeof OPENINGS;

/** What this entry has left waiting for a vote, and why people should hear of it. */
function waitingAfter(state: RealmState, entry: Entry): [Waiting | undefined, Step] | undefined {
  const ofIntent = () => waitingIntent(state, state.intents.get(entry.intent!), entry.time);
  if (isEntry(entry, "vote.chase")) {
    const { kind, id } = entry.command.subject;
    return [kind === "batch" ? waitingBatch(state, id, entry.time) : ofIntent(), entry.outcome.chased];
  }
  if (isEntry(entry, "batch.vote")) return [waitingBatch(state, entry.command.batch, entry.time), "voted"];
  if (isEntry(entry, "intent.vote")) return [ofIntent(), "voted"];
  if (isEntry(entry, "intent.propose") && entry.command.source.kind === "batch")
    return state.intake ? undefined : [waitingBatch(state, entry.command.source.batch, entry.time), "held"];
  const ruled = ["intent.decided", "intent.redecided", "intent.reopened", "review.concluded"].includes(
    entry.type,
  );
  return ruled ? [ofIntent(), "held"] : undefined;
}

const utcText = (time: number) => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

function noticeOf(waiting: Waiting, step: Step) {
  const { kind, id, deadline, approvalRequest, lines } = waiting;
  const { operation, payee, agent } = lines[0]!.checked;
  const amounts = approvalRequest.totals.map(formatMoney);
  const what = kind === "batch" ? `a batch of ${lines.length}` : operation.title;
  const to = kind === "intent" && payee ? ` to ${payee.id}` : "";
  const [holds, risk, expires] = [holdCodesOf(waiting), riskOf(waiting), new Date(deadline).toISOString()];
  return {
    type: `${kind}.${step}`,
    title: `${OPENINGS[step]}: ${[what, ...amounts.map(displayMoney)].join(", ")}${to}`,
    lines: [
      `Proposed by ${agent.name}. Risk ${risk} of 100. Held by ${holds.join(", ")}.`,
      ...alarmsIn(waiting).map((alarm) => `Warning: ${ALARMS[alarm]}.`),
      `Expires ${utcText(deadline)}.`,
    ],
    path: kind === "batch" ? `/batches/${id}` : `/intents/${id}`,
    data: { id, agent: agent.id, amounts, holds, risk, expires },
  };
}

function* aboutVotes(state: RealmState, entry: Entry): Generator<Announcement> {
  const [waiting, step] = waitingAfter(state, entry) ?? [];
  if (!waiting || !step) return;
  const able = [...state.people.values()].filter(
    (person) => !isRefusal(approvalBy(state, waiting.approvalRequest, person, entry.time)),
  );
  const people = able.map(({ id }) => id);
  if (people.length > 0) yield { topic: "approvals", people, ...noticeOf(waiting, step) };
  if (step === "escalated")
    yield {
      topic: "alerts",
      people: adminsOf(state).filter((id) => !people.includes(id)),
      ...noticeOf(waiting, step),
      type: `${waiting.kind}.overdue`,
    };
  if (step === "held" && !isReachable(state, waiting.approvalRequest))
    yield { topic: "alerts", ...noticeOf(waiting, "unapprovable") };
}

function* aboutPlans(state: RealmState, entry: Entry): Generator<Announcement> {
  const plan = isEntry(entry, "plan.submit") ? state.plans.get(entry.command.id) : undefined;
  if (plan?.status !== "held") return;
  const { id, agent: holder } = plan.submission;
  const agent = state.agents.get(state.agents.get(holder)!.root)!;
  const amounts = Object.entries(plan.proof.exposure).map(([currency, most]) => `${most} ${currency}`);
  yield {
    topic: "approvals",
    people: [...state.people.values()]
      .filter((person) => !checkPlanVoter(state, plan, person, entry.time))
      .map((person) => person.id),
    type: "plan.held",
    title: [`${OPENINGS.held}: a plan`, ...amounts.map((amount) => `up to ${displayMoney(amount)}`)].join(
      ", ",
    ),
    lines: [`Proposed by ${agent.name}.`],
    path: `/plans/${id}`,
    data: { id, agent: agent.id, amounts },
  };
}

/** A deputy missed the notices of all that was held before they were named. */
function* aboutCover(state: RealmState, { entry, objects }: Logged): Generator<Announcement> {
  for (const { absent, deputy, from, until } of changesMadeBy("cover.set", entry, objects)) {
    const start = Math.max(from, entry.time);
    const waiting = [...waitingIntents(state, entry.time), ...waitingBatches(state, entry.time)].filter(
      ({ deadline, approvalRequest }) =>
        deadline > start && !isRefusal(approvalBy(state, approvalRequest, state.people.get(deputy)!, start)),
    ).length;
    yield {
      topic: "approvals",
      people: [deputy],
      type: "cover.set",
      title: `${deputy} covers for ${absent}, with ${waiting} waiting already`,
      lines: [`From ${utcText(start)} until ${utcText(until)}.`],
      path: "/queue",
      data: { absent, deputy, waiting },
    };
  }
}

const BEARS_ON_QUORUMS = /^(policy\.published|group\.|person\.|settings\.)/;

/** Asks approvers for their votes, and tells admins of what no approver can put right. */
export const notifyOfApprovals: Projector = (logged, projecting) => {
  const { entry } = logged;
  const { state, policy } = projecting;
  if (state.channels.size === 0) return;
  for (const announcement of [
    ...aboutVotes(state, entry),
    ...aboutPlans(state, entry),
    ...aboutCover(state, logged),
  ])
    notify(projecting, entry, announcement);

  const holds = BEARS_ON_QUORUMS.test(entry.type) ? unreachableHolds(policy, state) : [];
  if (holds.length > 0) {
    const title = `Too few approvers are eligible for: ${holds.join(", ")}`;
    notify(projecting, entry, {
      topic: "alerts",
      type: "quorum.unreachable",
      title,
      path: "/approvals",
      data: { holds },
    });
  }
  if (isEntry(entry, "flag.review") && entry.command.verdict === "concern") {
    const { intent: id } = entry.command;
    const title = "A concern was raised about a flagged intent";
    notify(projecting, entry, {
      topic: "alerts",
      type: "flag.concern",
      title,
      path: `/intents/${id}`,
      data: { id },
    });
  }
};
