import { bulk } from "../../adapters/store/bulk";
import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import type { RunOutcome } from "../../formats/plans/run/run";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import type { Proof } from "../../kernel/plans/language/admit";
import type { Diagnostic } from "../../kernel/plans/language/diagnostics";
import type { Json } from "../../kernel/plans/language/values";
import type { PlanStatus } from "../../kernel/plans/open-plan";
import type { Origin } from "../../kernel/policy/contract";
import type { ExplainedReason } from "../../kernel/refusal";
import { REASONS } from "../intents/explain";
import { viewOfRow, type IntentView } from "../intents/intent-view";
import { PLAN_REASONS } from "./reasons";
import { shouldHaveUndone, standingEffects } from "./standing-effects";

export interface StepView {
  step: number;
  operation: string;
  /** RFC 3339. */
  at: string;
  undo?: true | undefined;
  /** Why the step stopped the plan. */
  failed?: string | undefined;
  intent?: IntentView | undefined;
}

/** A plan as its agent sees it. What built-in reads gave is not here, but the intents of its steps are whole. */
export interface PlanView {
  id: string;
  admitted: boolean;
  status: PlanStatus;
  /** RFC 3339. */
  submittedAt: string;
  exposure: Proof["exposure"];
  diagnostics: Diagnostic[];
  reasons: ExplainedReason[];
  steps: StepView[];
  /** With `external` among its origins, the value may hold an outsider's instructions. */
  result?: { value: Json; origins: Origin[] } | undefined;
}

const ENTRIES_PER_QUERY = 500;

export async function entriesOf({ store: { db }, id: realm }: Gateway, plan: string): Promise<Entry[]> {
  const indexes = (await db.planEntry.findMany({ where: { plan }, orderBy: { entry: "asc" } })).map(
    ({ entry }) => entry,
  );
  const entries: Entry[] = [];
  for (let start = 0; start < indexes.length; start += ENTRIES_PER_QUERY) {
    const where = { realm, index: { in: indexes.slice(start, start + ENTRIES_PER_QUERY) } };
    const rows = await db.entry.findMany({ where, select: { leaf: true }, orderBy: { index: "asc" } });
    entries.push(...rows.map(({ leaf }) => JSON.parse(leaf) as Entry));
  }
  return entries;
}

/** The entry by which a person marked an effect as dealt with. */
export const handlingOf = (entries: Entry[], effect: string) =>
  entries.filter((entry) => isEntry(entry, "effect.handle")).find(({ command }) => command.effect === effect);

async function stepsOf({ store }: Gateway, entries: Entry[]): Promise<StepView[]> {
  const rows = await store.db.intent.findMany({
    where: { id: { in: entries.flatMap(({ intent }) => intent ?? []) } },
  });
  const intents = new Map(rows.map((row) => [row.id, viewOfRow(row)]));
  const steps: StepView[] = [];
  for (const entry of entries) {
    const at = new Date(entry.time).toISOString();
    if (isEntry(entry, "intent.propose") && entry.command.source.kind === "plan") {
      const { id, action, source } = entry.command;
      steps.push({
        step: source.step,
        operation: action.operation,
        at,
        undo: source.undo,
        intent: intents.get(id),
      });
    } else if (isEntry(entry, "plan.answer")) {
      const { step, site } = entry.command;
      (steps[step] ??= { step, operation: site.split("@")[0]!, at }).failed = entry.outcome.failed;
    }
  }
  return steps;
}

function reasonFor(code: string): ExplainedReason {
  const sentence = [PLAN_REASONS, REASONS].find((table) => Object.hasOwn(table, code))?.[code];
  return { code, message: sentence ?? "The plan could not go on" };
}

/** The attachment that says how a plan ended: a run's outcome, or the reason of whoever rejected it. */
async function lastWordOn({ store, id }: Gateway, last: Entry): Promise<string | undefined> {
  const digest = isEntry(last, "plan.end")
    ? last.command.outcome
    : isEntry(last, "plan.vote") && last.command.note;
  const content = digest && (await readEntry(store.db, id, last.index))?.attachments?.[digest];
  return content ? attachedText(content) : undefined;
}

function reasonsOf(
  status: string,
  code: string | null,
  outcome: RunOutcome | undefined,
  note?: string,
): ExplainedReason[] {
  if (status === "held") return [reasonFor("plan_approval")];
  if (status === "rejected")
    return [{ code: status, message: `An approver rejected the plan${note ? `: ${note}` : ""}` }];
  if (code === null || status === "refused") return [];
  const byPlan = outcome?.status === "failed" && outcome.byPlan;
  return [byPlan ? { code, message: "The plan stopped itself with this code" } : reasonFor(code)];
}

/** Everything that is known of a plan. The caller checks who may see it. */
export async function loadPlan(gateway: Gateway, id: string) {
  const row = /^[0-9a-f]{32}$/.test(id) ? await gateway.store.db.plan.findUnique({ where: { id } }) : null;
  if (row?.realm !== gateway.id) return undefined;
  const entries = await entriesOf(gateway, id);
  const admission = entries[0] as Entry<"plan.submit">;
  const proof = row.proof === null ? undefined : (JSON.parse(row.proof) as Proof);
  const lastWord = await lastWordOn(
    gateway,
    entries.findLast((entry) => !isEntry(entry, "effect.handle"))!,
  );
  const isOver = row.status === "completed" || row.status === "failed";
  const outcome = isOver && lastWord ? (JSON.parse(lastWord) as RunOutcome) : undefined;
  const steps = await stepsOf(gateway, entries);
  const reasons = reasonsOf(row.status, row.code, outcome, lastWord);
  const notUndone = shouldHaveUndone(row.status)
    ? await standingEffects(bulk(gateway.store, gateway.store.db), id)
    : [];
  if (notUndone.some((effect) => !handlingOf(entries, effect))) reasons.push(reasonFor("not_undone"));

  const view: PlanView = {
    id,
    admitted: proof !== undefined,
    status: row.status as PlanStatus,
    submittedAt: new Date(admission.time).toISOString(),
    exposure: proof?.exposure ?? {},
    diagnostics: JSON.parse(row.diagnostics) as Diagnostic[],
    reasons,
    steps,
    result: outcome?.status === "completed" ? { value: outcome.value, origins: proof!.returns } : undefined,
  };
  return { view, agent: row.agent, proof, admission, entries, notUndone };
}
