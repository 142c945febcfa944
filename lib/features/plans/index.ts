import "server-only";

export type { PlanCheck } from "./check-plan";
export { handleEffect } from "./handle-effect";
export { draftLibrary, listLibraries } from "./libraries";
export { listPlans, plansToApprove } from "./list-plans";
export { planDetail, type PlanDetail } from "./plan-detail";
export type { StepView } from "./plan-view";
export { openPlayground, tryPlan } from "./playground";
export { voteOnPlan } from "./vote-on-plan";
