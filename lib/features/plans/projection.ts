import type { Projecting, Projector } from "../../engine/projector";
import { planOfEntry } from "../../formats/entries/plan-journal";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import { chainOf, grantNamed } from "../../kernel/lookup";
import { admitWith, boundOperation, mayDisclose, surfaceIn } from "../../kernel/plans/admission";
import { diagnosticOf, type Diagnostic, type Refused } from "../../kernel/plans/language/diagnostics";
import type { LoweredPlan } from "../../kernel/plans/language/form";
import { readForm } from "../../kernel/plans/language/form-schema";
import { operationCallAt } from "../../kernel/plans/steps";
import { withFittingLimit } from "./fitting-limit";
import { endsWithPlan } from "./operations";

/** The log keeps only each fault and its place, so what would fit there is worked out again. */
function diagnosticsOf(
  { command: { form, grant, inputs }, outcome }: Entry<"plan.submit">,
  objects: Contents | undefined,
  { state, policy }: Projecting,
): Diagnostic[] {
  if (outcome.status !== "refused") return [];
  if (typeof form !== "string") return form.map((finding) => diagnosticOf(finding));
  const surface = surfaceIn(
    state,
    chainOf(state, grantNamed(state, grant)!.id),
    mayDisclose(state, { policy }),
  );
  const lowered = readForm(objects?.[form]) as LoweredPlan;
  return withFittingLimit(lowered, surface, (admitWith(lowered, surface, inputs) as Refused).diagnostics);
}

function changeBy(entry: Entry) {
  if (isEntry(entry, "plan.end")) return { status: entry.outcome.status, code: entry.command.code };
  return isEntry(entry, "plan.vote") ? entry.outcome : undefined;
}

export const projectPlan: Projector = ({ entry, objects }, projecting) => {
  const { realm, state, writes } = projecting;
  const id = planOfEntry(entry);
  if (id === undefined) return;
  writes.insert("PlanEntry", { plan: id, entry: entry.index });
  const change = changeBy(entry);
  if (change) writes.update("Plan", [{ id }], change);
  if (!isEntry(entry, "plan.submit")) return;

  const { command, outcome, index, time } = entry;
  const proof = state.plans.get(id)?.proof;
  const diagnostics = diagnosticsOf(entry, objects, projecting);
  const codes = [...new Set(diagnostics.map(({ code }) => code))].join(", ");
  const row = {
    id,
    realm,
    entry: index,
    time,
    agent: command.agent,
    status: outcome.status,
    root: state.agents.get(command.agent)!.root,
    code: outcome.status === "denied" ? outcome.ground.code : codes || undefined,
    diagnostics: JSON.stringify(diagnostics),
    exposure: JSON.stringify(proof?.exposure ?? {}),
    proof: proof && JSON.stringify(proof),
  };
  writes.insert("Plan", row);
};

export const projectPlanEffect: Projector = ({ entry }, { state, writes }) => {
  if (!isEntry(entry, "intent.propose") || entry.command.source.kind !== "plan") return;
  const { id: intent, source } = entry.command;
  const { plan, site, undo = false } = source;
  const open = state.plans.get(plan)!;
  const operation = boundOperation(state, open, operationCallAt(open, site)!.operation);
  if (operation.class !== "effect" || endsWithPlan(operation)) return;
  writes.insert("PlanEffect", { plan, entry: entry.index, intent, site, undo });
};

export const projectStandingOrder: Projector = ({ entry }, { realm, writes }) => {
  if (!isEntry(entry, "intent.propose") || entry.command.action.operation !== "standingOrders.create") return;
  writes.insert("StandingOrder", { realm, entry: entry.index, intent: entry.command.id });
};
