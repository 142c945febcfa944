import { changesMadeBy } from "../../formats/entries/changes";
import { termsSetBy } from "../../formats/entries/grant-terms";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { exposureOf } from "../../kernel/catalogue/action";
import { isFinal } from "../../kernel/intents/status";
import { intentSubject } from "../../kernel/intents/subject";
import { grantNamed, operationOf } from "../../kernel/lookup";
import type { Order } from "../simulation/model/acts";
import { hear } from "../simulation/model/hear";
import { disobedience } from "../simulation/model/judge";
import { emptyModel } from "../simulation/model/model";
import { handsIn } from "../simulation/model/people";
import { limitCounter, type Spend } from "./limits";
import { tellAuthority, type Told } from "./tell";

/** An intent that has not ended. */
interface Open extends Omit<Spend, "time" | "isUnattended"> {
  /** Why the model does not judge it. */
  unjudged: string | undefined;
  spend?: Spend | undefined;
}

/**
 * The simulation's model, told of a real log. It knows the simulation's rules and no others, so it is asked only
 * what holds in every realm. It forgets an intent once that has ended.
 */
export function modelOpinion() {
  const model = emptyModel();
  const limits = limitCounter();
  const open = new Map<string, Open>();
  const approvedGroups = new Set<string>();
  const tally = { judged: 0, unjudged: new Map<string, number>() };

  function ask({ state }: Told, { command, v, time }: Entry<"intent.propose">): void {
    const { id, agent, action, source } = command;
    const subject = intentSubject(state, command);
    const payee = subject.of === "payee" ? subject.id : undefined;
    const { currency, minor = 0n } = exposureOf(operationOf(state, action), action.params) ?? {};
    const isUndo = source.kind === "plan" && source.undo;
    const unjudged =
      v < 2 ? "were proposed under rules version 1" : isUndo ? "undid a step of a plan" : undefined;
    open.set(id, { operation: action.operation, payee, currency, minor, unjudged });
    if (unjudged) return;
    const isRegistered = model.payees.has(payee ?? "");
    const order = {
      id,
      kind: "payment",
      agent,
      key: model.agents.get(agent)!.key,
      grant: grantNamed(state, command.grant)?.id ?? command.grant,
      operation: action.operation,
      // With a record, the model does not look for the payee in the register.
      ...(isRegistered ? { payee } : { record: "not in the register" }),
      group: source.kind === "batch" ? source.batch : source.kind === "plan" ? source.plan : undefined,
    };
    hear(model, { is: "asked", order: order as Order }, time);
  }

  function judge(id: string, time: number): string | undefined {
    const intent = open.get(id);
    if (intent?.unjudged)
      return void tally.unjudged.set(intent.unjudged, (tally.unjudged.get(intent.unjudged) ?? 0) + 1);
    tally.judged++;
    if (!intent) return "was handed over after it had ended, or with nobody asking for it";
    if (intent.spend) return "was handed over a second time";
    const request = model.requests.get(id)!;
    const barred = request.approvals.length > 0 ? handsIn(model, request) : [];
    const isApproved =
      approvedGroups.has(request.group ?? "") ||
      request.approvals.some(({ person, seats }) => seats.length > 0 && !barred.includes(person));
    const chain = [];
    for (
      let link: string | undefined = request.grant;
      link && model.grants.has(link);
      link = model.grants.get(link)!.parent
    )
      chain.push(link);
    intent.spend = { ...intent, time, isUnattended: !isApproved };
    const excess = limits.count(chain, intent.spend);
    return disobedience(model, request, time)?.fault ?? excess;
  }

  function giveBack(id: string): void {
    const intent = open.get(id);
    if (intent?.spend) limits.giveBack(intent.spend);
    if (intent) intent.spend = undefined;
  }

  function follow({ crypto, entry, objects }: Told): void {
    for (const { grant, terms } of termsSetBy(crypto, entry, objects)) limits.setTerms(grant, terms);
    if (entry.type === "clock.set_back") limits.forgetAll();
    if (isEntry(entry, "batch.vote") && entry.command.decision === "approve")
      approvedGroups.add(entry.command.batch);
    if (isEntry(entry, "plan.vote") && entry.command.decision === "approve")
      approvedGroups.add(entry.command.plan);
    for (const { intent, status } of changesMadeBy("outcome.resolve", entry, objects))
      if (status === "failed") giveBack(intent);
    for (const { intents, status } of changesMadeBy("outcomes.resolve", entry, objects))
      if (status === "failed") intents.forEach(giveBack);
    if (entry.intent === undefined) return;
    const { status = "" } = entry.outcome as { status?: string };
    // Any other end, like being put off by the connector, says that it was not performed.
    if (isEntry(entry, "intent.defer") || (isFinal(status) && status !== "executed")) giveBack(entry.intent);
    if (!isFinal(status)) return;
    open.delete(entry.intent);
    model.requests.delete(entry.intent);
  }

  return {
    tally,
    /** Returns what the entry breaks, in the model's opinion. */
    hear(told: Told): string[] {
      const { entry } = told;
      tellAuthority(model, told);
      if (isEntry(entry, "intent.propose")) ask(told, entry);
      const fault = isEntry(entry, "token.spend") ? judge(entry.command.intent, entry.time) : undefined;
      follow(told);
      const others = model.violations.splice(0).map((violation) => violation.fault);
      return fault ? [`Intent ${entry.intent} ${fault}`, ...others] : others;
    },
  };
}
