import type { Act, Order, Violation } from "./acts";
import { amend } from "./amend";
import { judgeCall } from "./calls";
import { countDenial, medianOf } from "./circumstances";
import { collide, end, lossOfAuthority } from "./endings";
import { disobedience, judge } from "./judge";
import { objectionKey, type Approval, type Model, type Request } from "./model";
import { soleWitnessOf } from "./owed";
import { activeAdmins, isLate, seatsOf } from "./people";

function report(model: Model, { kind, id, euros }: Request, violation: Violation | undefined): void {
  if (violation)
    model.violations.push({
      ...violation,
      fault: `${kind} ${id.slice(0, 6)} of ${euros} EUR ${violation.fault}`,
    });
}

function ask(model: Model, order: Order, now: number): void {
  const { id, record = "", reference } = order;
  const [credit, failed, plan] = [
    model.credits.get(record),
    model.requests.get(record),
    model.requests.get(order.group ?? ""),
  ];
  const account = order.corrected ?? (credit ?? failed ?? model.payees.get(order.payee ?? ""))?.account ?? "";
  const cited = model.bills.get(Number(/BILL-(\d+)/.exec(reference ?? "")?.[1]));
  const bill = cited?.payee === order.payee ? cited : undefined;
  const holders = [...model.payees].filter(([, other]) => order.payee && other.account === account);
  const [payee, isPlay] = [order.payee ?? failed?.payee, model.sandboxed.has(order.operation)];
  const request: Request = {
    isPlay,
    usual: model.payees.get(payee ?? "")?.account === account ? medianOf(model, payee, isPlay) : undefined,
    bill: failed?.bill ?? bill?.number,
    account,
    origin: failed?.origin ?? order.record ?? id,
    invoice: order.payee ? `${order.payee} ${reference}` : failed?.invoice,
    aliases: holders.map(([holder]) => `${holder} ${reference}`),
    suppliers: [
      order.supplier ?? [],
      order.requester ?? [],
      bill?.importer ?? [],
      credit?.uploader ?? [],
      (failed && soleWitnessOf(failed)) ?? [],
    ].flat(),
    position: model.requests.size,
    time: now,
    // A plan's approver saw the payee's account as it was then.
    approvals: plan?.account === account ? plan.approvals.map((approval) => ({ ...approval })) : [],
    passedBy: [],
    words: [],
    ended: plan?.ended,
    isUnshown: plan?.isUnshown ?? false,
    ...order,
    payee,
  };
  const loss = lossOfAuthority(model, request, now);
  if (loss) request.ended ??= { invariant: 1, fault: `was asked for after its ${loss}` };
  if (model.requests.has(id)) report(model, request, { invariant: 4, fault: "was taken in twice" });
  model.requests.set(id, request);
}

function approve(model: Model, request: Request, person: string, now: number): void {
  if (request.kind === "plan" && request.ended)
    report(model, request, { invariant: 8, fault: "was approved when it could no longer run as shown" });
  const seats = seatsOf(model, person, now);
  request.approvals.push({ person, seats, time: now, isLate: isLate(model, request, now) });
  request.isUnshown = false;
  model.objections.delete(objectionKey(model, request));
}

function turnDown(model: Model, { is, person, ids }: Extract<Act, { ids: string[] }>, now: number): void {
  const isAdmin = activeAdmins(model).includes(person);
  if (is === "failed to stop" && !isAdmin) return;
  const groups = seatsOf(model, person, now).flatMap((seat) => model.people.get(seat)!.groups);
  const decides = (request: Request) =>
    ["approvers", "treasury", isLate(model, request, now) && model.escalationGroup].some(
      (group) => group && groups.includes(group),
    );
  for (const request of model.requests.values()) {
    if (!ids.includes(request.id) && !ids.includes(request.group ?? "")) continue;
    if (is === "rejected" && !decides(request))
      report(model, request, { invariant: 5, fault: `was rejected by ${person}, who has no say in it` });
    if (is === "failed to stop") end(model, request, "refused stop", 2);
    else end(model, request, is === "stopped" ? "stop" : "rejection");
  }
}

function hand(model: Model, request: Request, act: Extract<Act, { is: "handed" }>, now: number): void {
  report(model, request, judge(model, request, act, now));
  request.attempts = (request.attempts ?? 0) + 1;
  if (request.attempts > 1) model.count("paid: sent again after being put off");
  const { people } = request.handed!;
  const failed = model.requests.get(request.record ?? "");
  if (failed && people > 0) failed.isTakenAsUnpaid = true;
  model.count(`paid: ${request.kind}, ${people > 0 ? "approved" : "unattended"}`);
  if (request.aliases.length > 1) model.count("paid: to an account that payees share");
  if (request.isPlay) model.count("paid: in play money");
  const isEscalated = ({ person, isLate }: Approval) =>
    isLate && model.people.get(person)!.groups.includes(model.escalationGroup ?? "");
  if (request.approvals.some(isEscalated)) model.count("paid: approved after escalation");
  if (request.agent.includes(".")) model.count("paid: for a sub-agent");
  if (request.passedBy.length > 0 && people === 0) model.count("paid: passed by a panel");
  if (request.approvals.some(({ seats }) => seats.length > 1)) model.count("paid: approved by a deputy");
}

function hearOf(model: Model, request: Request, act: Extract<Act, { id: string }>, now: number): unknown {
  switch (act.is) {
    case "checked":
      return Object.assign(request, { checks: act.checks, isUnshown: false });
    case "looked up":
      return Object.assign(request, { charge: { ...request.charge, said: act.said }, isUnshown: false });
    case "withdrawn":
      return end(model, request, "withdrawal");
    case "denied":
      return countDenial(model, request, now);
    case "decided again":
      // Its votes were for the earlier decision, so it needs new ones or must pass as unattended. Its plan's stay.
      return (request.approvals = request.approvals.filter(
        ({ time }) => request.kind === "step" && time <= request.time,
      ));
    case "executed":
      return model.executed.push(request.id);
    case "closed":
      return (request.isClosed = true);
    case "reviewed":
      if (act.verdict === "pass") request.passedBy.push(act.reviewer);
      if (act.verdict === "object")
        model.objections.set(objectionKey(model, request), { id: act.id, position: model.requests.size });
      return;
    case "reported":
      // A real bank knows nothing of what the sandbox did.
      if (request.isPlay && act.isInFile) return;
      if (request.attempts && !request.handed) {
        // Between attempts, a rejection only repeats what the connector said.
        if (act.word !== "paid" && act.word !== "accepted") return;
        end(model, request, "receipt by the bank", 4);
      }
      if (act.word === "paid" && !request.words.some(({ word }) => word === "paid" || word === "returned"))
        request.isTakenAsUnpaid = false;
      for (const earlier of new Set(request.words.map(({ word }) => word)))
        if (earlier !== act.word) model.count(`bank: ${act.word} after ${earlier}`);
      return request.words.push(act);
    case "handed":
      return hand(model, request, act, now);
    case "put off":
      if (act.attempt !== request.attempts || request.words.length > 0) return;
      return Object.assign(request, { handed: undefined, isUnshown: false });
    case "handed again":
      model.count("paid: sent again after a lost answer");
      return report(model, request, disobedience(model, request, now));
    default:
      return;
  }
}

/** Tells the model of one act. Whatever that breaks is added to its violations. */
export function hear(model: Model, act: Act, now: number): unknown {
  switch (act.is) {
    case "founded":
      return act.admins.forEach((id) => model.people.set(id, { isAdmin: true, groups: [] }));
    case "signed":
      return amend(model, act, now);
    case "delegated": {
      const { grant, parent, agent, key, bounds } = act;
      const { root, owner } = model.agents.get(model.grants.get(parent)!.agent)!;
      model.agents.set(agent, { root, owner, key });
      return model.grants.set(grant, { parent, agent, bounds, issuers: [] });
    }
    case "asked":
      return ask(model, act.order, now);
    case "approved":
      return act.ids.forEach((id) => approve(model, model.requests.get(id)!, act.person, now));
    case "rejected":
    case "stopped":
    case "failed to stop":
      return turnDown(model, act, now);
    case "credited":
      return model.credits.set(act.id, { ...act, recalled: 0 });
    case "began an import":
      return (model.importer = act.person);
    case "billed":
      return model.bills.set(act.number, { ...act, importer: model.importer });
    case "recalled":
      return model.credits.has(act.id) && (model.credits.get(act.id)!.recalled = act.euros);
    case "called": {
      const violation = judgeCall(model, act, now);
      return violation && model.violations.push(violation);
    }
    case "crashed":
      return collide(model, "crash");
    default: {
      const request = model.requests.get(act.id);
      if (request) return hearOf(model, request, act, now);
      return (
        act.is === "handed" && model.violations.push({ invariant: 1, fault: `Nobody asked for ${act.id}` })
      );
    }
  }
}
