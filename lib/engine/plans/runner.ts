import { newSalt } from "../../adapters/keys/salt";
import type { RunOutcome, Step, StepAnswer } from "../../formats/plans/run/run";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { authorityHeld, boundOperation } from "../../kernel/plans/admission";
import { endingOfPlan } from "../../kernel/plans/end-plan";
import type { AdmittedPlan } from "../../kernel/plans/language/admit";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { isAwaitingIntent } from "../../kernel/plans/steps";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { freezeOn } from "../../kernel/stops/freeze-on";
import type { Gateway } from "../gateway";
import { repeat, type Service } from "../repeat";
import { replay, type Resumed } from "./replay";

/** A step's answer; that an intent now stands for it; or why it must be tried again later. */
export type StepProgress = StepAnswer | "proposed" | Refusal;

/** Moves one step on by one entry. */
export type TakeStep = (plan: OpenPlan, admitted: AdmittedPlan, step: Step) => Promise<StepProgress>;

const canMove = (state: RealmState, plan: OpenPlan | undefined): plan is OpenPlan =>
  plan?.status === "running" && !isAwaitingIntent(state, plan);

/** A freeze pauses a run. Failing it would leave half a job done, with its undoing frozen too. */
function isFrozen(gateway: Gateway, plan: OpenPlan, operation: string): boolean {
  const state = gateway.peek();
  const authority = authorityHeld(state, plan.submission, gateway.now());
  return (
    "agent" in authority &&
    !!freezeOn(state, { ...authority, operation: boundOperation(state, plan, operation) })
  );
}

function end(gateway: Gateway, plan: OpenPlan, outcome: RunOutcome | string) {
  const command = { kind: "plan.end", plan: plan.submission.id, steps: plan.journal.length } as const;
  if (typeof outcome === "string")
    return gateway.submit({ command: { ...command, status: "failed", code: outcome } });
  const attachment = attach(gateway.crypto, newSalt(), JSON.stringify(outcome));
  const ended =
    plan.ending?.ground.code === "stopped"
      ? ({ status: "cancelled", code: "stopped" } as const)
      : { status: outcome.status, code: outcome.status === "failed" ? outcome.code : undefined };
  return gateway.submit({
    command: { ...command, ...ended, outcome: attachment.digest },
    attachments: contentsOf(attachment),
  });
}

/** Runs admitted plans. It keeps nothing that the log does not, so any replica can carry on any run. */
export function runPlans(gateway: Gateway, takeStep: TakeStep): Service {
  const driving = new Map<string, Promise<void>>();
  /** Spares replaying a journal at every step. */
  const runs = new Map<string, Resumed>();
  let isStopped = false;

  async function resumed(plan: OpenPlan): Promise<Resumed | string> {
    const kept = runs.get(plan.submission.id);
    if (kept && !kept.next.done && kept.next.value.index === plan.journal.length) return kept;
    const replayed = kept?.next.done ? kept : await replay(gateway, plan);
    if (typeof replayed !== "string") runs.set(plan.submission.id, replayed);
    return replayed;
  }

  /** Resolves to whether the plan may be able to move again at once. */
  async function advance(id: string): Promise<boolean> {
    const plan = await gateway.read((state) => {
      const open = state.plans.get(id);
      return canMove(state, open) ? { ...open, journal: [...open.journal] } : undefined;
    });
    if (!plan) return false;
    const current = await resumed(plan);
    if (typeof current === "string" || current.next.done) {
      await end(gateway, plan, typeof current === "string" ? current : (current.next.value as RunOutcome));
      return false;
    }
    const step = current.next.value;
    // A step of a plan that has been ended is refused, so it need not wait for a freeze to be lifted.
    if ((!plan.ending || step.kind === "undo") && isFrozen(gateway, plan, step.operation)) return false;
    const progress = await takeStep(plan, current.admitted, step);
    if (isRefusal(progress)) return false;
    if (progress !== "proposed") current.next = current.run.next(progress);
    return true;
  }

  async function drive(id: string): Promise<void> {
    try {
      while (!isStopped && (await advance(id)));
    } catch (error) {
      runs.delete(id);
      gateway.log.error({ err: error, plan: id }, "A plan could not take its next step");
    } finally {
      driving.delete(id);
    }
  }

  function wake(): void {
    const state = gateway.peek();
    for (const id of runs.keys()) if (!state.plans.has(id)) runs.delete(id);
    for (const [id, plan] of state.plans) {
      if (!isStopped && !driving.has(id) && canMove(state, plan)) driving.set(id, drive(id));
    }
  }

  async function tick(): Promise<void> {
    if (gateway.peek().plans.size === 0) return;
    const lapsed = await gateway.read((state, time) =>
      [...state.plans].flatMap(([id, plan]) => {
        const ending = plan.status === "held" && endingOfPlan(state, plan, time);
        if (!ending) return [];
        const status = ending.status === "expired" ? "expired" : "cancelled";
        return [{ kind: "plan.end", plan: id, steps: 0, status, code: ending.ground.code } as const];
      }),
    );
    await Promise.all(lapsed.map((command) => gateway.submit({ command })));
    wake();
  }

  // Another replica's runs are left to it until the next tick, so that a model is seldom asked twice.
  const unsubscribe = gateway.onCommit((_logged, own) => own && wake());
  const ticking = repeat(gateway.log, 500, tick);
  return {
    async stop() {
      isStopped = true;
      unsubscribe();
      await ticking.stop();
      await Promise.all(driving.values());
    },
  };
}
