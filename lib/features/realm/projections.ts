import type { Projector } from "../../engine/projector";
import { projectBank } from "../bank/projection";
import { projectSplitTexts } from "../evidence/erasure/split-statements";
import { projectLandmarks } from "../evidence/landmarks-projection";
import { projectRecalls } from "../incidents/projection";
import { projectIntent } from "../intents/projection";
import { notifyOfApprovals } from "../notifications/approvals";
import { notifyOfDrift } from "../notifications/drift";
import { notifyOfFaults } from "../notifications/faults";
import { notifyOfOutcomes } from "../notifications/outcomes";
import { notifyOfStandingEffects } from "../notifications/standing-effects";
import { projectMeasurements, projectPolicyVersions } from "../oversight/projection";
import { projectPayeeVersions } from "../payees/projection";
import { projectProfiles } from "../people/profiles-projection";
import { projectPlan, projectPlanEffect, projectStandingOrder } from "../plans/projection";
import { projectDesk } from "../queue/projection";
import { projectBills } from "../records/projection";
import { haltInSandbox } from "../standing-orders/halt-in-sandbox";

const PROJECTORS: Projector[] = [
  projectIntent,
  projectDesk,
  notifyOfApprovals,
  notifyOfOutcomes,
  notifyOfDrift,
  notifyOfFaults,
  projectLandmarks,
  projectProfiles,
  projectPayeeVersions,
  projectPolicyVersions,
  projectMeasurements,
  projectPlan,
  projectPlanEffect,
  notifyOfStandingEffects,
  projectStandingOrder,
  projectBank,
  projectSplitTexts,
  haltInSandbox,
  projectBills,
  projectRecalls,
];

export const project: Projector = (logged, projecting) => {
  for (const projector of PROJECTORS) projector(logged, projecting);
};
