import { readEntry } from "../../adapters/store/entries";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { inTurns } from "../../engine/in-turns";
import { intact } from "../../engine/plans/replay";
import { printModule } from "../../formats/plans/print";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import { currentOperation } from "../../kernel/lookup";
import { planBallotOf } from "../../kernel/plans/approval";
import { readForm } from "../../kernel/plans/language/form-schema";
import { requestIn } from "../../kernel/plans/request";
import { isShown } from "../../kernel/plans/steps";
import { checkPlanVoter } from "../../kernel/plans/vote-on-plan";
import { isRefusal, refuse } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { fateOf } from "../intents/fate";
import { profileAt } from "../payees/profile-at";
import { stoppableBy, stopsBehind } from "../queue/stops";
import { handlingOf, loadPlan } from "./plan-view";
import { businessCaseAt } from "../queue/business-case";
import { textOfDocument } from "./providers/documents";
import { wordsOfStep } from "./step-words";
import { stopOfPlan } from "./stop-of-plan";

async function profilesOf(gateway: Gateway, kind: "account" | "payee", ids: string[], at: number) {
  const found = await Promise.all(ids.map(async (id) => [id, await profileAt(gateway, kind, id, at)]));
  return Object.fromEntries(found) as Record<string, string | undefined>;
}

async function shownHandling(gateway: Gateway, entry: Entry<"effect.handle"> | undefined) {
  if (!entry) return undefined;
  const stored = await readEntry(gateway.store.db, gateway.id, entry.index);
  const note = intact(gateway, stored?.attachments)[entry.command.note];
  return { by: entry.command.by, time: entry.time, note: note && attachedText(note) };
}

/** A plan as people see it. While it is open, what is shown comes from the state that `decide` will read. */
export async function planDetail(gateway: Gateway, caller: PersonCaller, id: string) {
  const open = await readAs(gateway, caller, ROLES, (state, person, time) => {
    const plan = state.plans.get(id);
    if (!plan) return undefined;
    const { proof, ending } = plan;
    const mayStop = stoppableBy(state, { plans: [id] }, person, time).includes(id);
    if (plan.status !== "held" || ending) return { proof, ending, mayStop };
    const covered = plan.proof.crossings
      .filter((operationCall) => isShown(state, plan, operationCall))
      .map(({ site }) => site);
    const ballot = planBallotOf(gateway.crypto, state, plan);
    const bar = checkPlanVoter(state, plan, person, time)?.message;
    return { proof, ending, mayStop, vote: { ballot, replaces: plan.index, covered, bar } };
  });
  if (isRefusal(open)) return open;
  const loaded = await loadPlan(gateway, id);
  if (!loaded) return refuse("absent", "not_found", "There is no such plan");

  const { view, entries } = loaded;
  const { command, index } = loaded.admission;
  const proof = open?.proof ?? loaded.proof;
  const stored = (await readEntry(gateway.store.db, gateway.id, index))!;
  const content = intact(gateway, stored.attachments)[command.request.envelope];
  const request = content === undefined ? undefined : requestIn(content);
  const form = readForm(
    typeof command.form === "string" ? intact(gateway, stored.objects)[command.form] : undefined,
  );
  const state = gateway.peek();
  const handles = (wanted: string) =>
    Object.entries(proof?.inputs ?? {}).flatMap(([name, type]) =>
      type === wanted ? String(command.inputs[name]) : [],
    );
  const entryOf = new Map(entries.map((entry) => [entry.intent, entry.index]));
  const steps = await inTurns(view.steps, async (step) => ({
    ...step,
    ...(await wordsOfStep(gateway, step, entryOf.get(step.intent?.id) ?? index)),
  }));
  const voted = entries.find((entry) => isEntry(entry, "plan.vote"));
  const ended = entries.find((entry) => isEntry(entry, "plan.end"));
  const ids = view.steps.flatMap(({ intent }) => intent?.id ?? []);
  const rows = await gateway.store.db.intent.findMany({ where: { id: { in: ids } } });

  return {
    view,
    steps,
    /** By the id of each step's intent. */
    fates: Object.fromEntries(rows.map((row) => [row.id, fateOf(row)])),
    proof,
    agent: { id: command.agent, name: state.agents.get(command.agent)!.name },
    /** Text inputs are the request's. The others are the log's, which is what a step is held to. */
    inputs: Object.fromEntries(
      Object.entries(proof?.inputs ?? {}).map(([name, type]) => [
        name,
        (type === "Text" ? request : command)?.inputs[name],
      ]),
    ),
    payees: await profilesOf(gateway, "payee", handles("Payee"), index),
    accounts: await profilesOf(gateway, "account", handles("Account"), index),
    code: isRefusal(form) ? undefined : printModule(form),
    libraries: Object.entries(proof?.libraries ?? {}).map(([name, digest]) => ({
      name,
      code: printModule(state.libraries.get(name)!.find((library) => library.digest === digest)!.module),
    })),
    source: request?.source,
    businessCase: request?.case,
    onBehalfOf: (await businessCaseAt(gateway, index)).onBehalfOf,
    documents: await Promise.all(
      (request?.case?.documents ?? []).map((digest) => textOfDocument(gateway, command.agent, digest)),
    ),
    vote: open && "vote" in open ? open.vote : undefined,
    voted:
      voted && isEntry(voted, "plan.vote")
        ? { person: voted.command.signature.person, decision: voted.command.decision, time: voted.time }
        : undefined,
    mayStop: open?.mayStop ?? false,
    stop:
      ended && isEntry(ended, "plan.end") && ended.command.code === "stopped"
        ? await stopOfPlan(gateway, id, index, ended.index)
        : (await stopsBehind(gateway, [open?.ending?.ground]))[0],
    endedAt: ended?.time,
    /** What `today()` gives, if the plan asks. */
    today: proof?.dated && command.today,
    /** The steps whose effects the plan left standing, each with the operation that would undo it. */
    notUndone: await Promise.all(
      steps
        .flatMap(({ intent, title, values }) =>
          intent && loaded.notUndone.includes(intent.id) ? { intent, title, values } : [],
        )
        .map(async ({ intent, ...words }) => ({
          intent,
          ...words,
          inverse: currentOperation(state, intent.action.operation)!.definition.inverse,
          handled: await shownHandling(gateway, handlingOf(entries, intent.id)),
        })),
    ),
  };
}

export type PlanDetail = Exclude<Awaited<ReturnType<typeof planDetail>>, { refused: string }>;
