import { endpointFromEnvironment } from "../../adapters/models/chat-model";
import type { Gateway } from "../../engine/gateway";
import { runPlans } from "../../engine/plans/runner";
import type { Service } from "../../engine/repeat";
import { takeStep } from "./take-step";

/** Runs admitted plans over the installed providers. */
export function startRunner(gateway: Gateway, environment: NodeJS.Dict<string> = process.env): Service {
  const model = endpointFromEnvironment(environment);
  return runPlans(gateway, (plan, admitted, step) => takeStep(gateway, plan, admitted, step, model));
}
