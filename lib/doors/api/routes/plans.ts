import { z } from "zod";
import { checkPlan, planSurface } from "../../../features/plans/check-plan";
import { cancelPlan, readPlan } from "../../../features/plans/read-plan";
import { submitPlan } from "../../../features/plans/submit-plan";
import { MAX_REQUEST_BYTES, MAX_WAIT_SECONDS } from "../../../kernel/agents/request";
import { onBehalfClaimSchema } from "../../../kernel/approvals/on-behalf";
import { PLAN_TYPE, planRequestSchema } from "../../../kernel/plans/request";
import { isRefusal, parseWith } from "../../../kernel/refusal";
import { planSchema, planSurfaceSchema, planVerdictSchema } from "../../../sdk/wire";
import { readJsonBody } from "../body";
import type { Route } from "../route";

const waitSchema = z.object({ wait: z.coerce.number().min(0).default(0) });
const checkSchema = z.object({ source: z.string(), grant: z.string().max(128).optional() });

export const planRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/plans",
    docs: {
      id: "runPlan",
      summary: "Admit a plan and run it",
      claims: planRequestSchema.extend(onBehalfClaimSchema.shape),
      answer: planSchema,
    },
    auth: "signed",
    typ: PLAN_TYPE,
    handle: (_call, signed) => submitPlan(signed),
  },
  {
    method: "GET",
    path: "/api/v1/plans/surface",
    docs: {
      id: "getPlanSurface",
      summary: "What a plan under a grant can call",
      query: checkSchema.pick({ grant: true }),
      answer: planSurfaceSchema,
    },
    auth: "bearer",
    handle: ({ query }, gateway, { agent }) => planSurface(gateway, { agent, grant: query.grant }),
  },
  {
    method: "POST",
    path: "/api/v1/plans/check",
    docs: {
      id: "checkPlan",
      summary: "Whether a plan would be admitted",
      body: checkSchema,
      answer: planVerdictSchema,
    },
    auth: "bearer",
    async handle({ request }, gateway, { agent }) {
      const asked = await readJsonBody(request, MAX_REQUEST_BYTES, checkSchema, "invalid_plan");
      return isRefusal(asked) ? asked : checkPlan(gateway, { agent, grant: asked.grant }, asked.source);
    },
  },
  {
    method: "GET",
    path: "/api/v1/plans/:id",
    docs: {
      id: "getPlan",
      summary: "Read a plan, or wait for it to end",
      query: waitSchema,
      answer: planSchema,
    },
    auth: "bearer",
    async handle({ path, query }, gateway, caller) {
      const asked = parseWith(waitSchema, query, "invalid_query");
      if (isRefusal(asked)) return asked;
      return readPlan(gateway, caller, path.id!, { ms: Math.min(asked.wait, MAX_WAIT_SECONDS) * 1000 });
    },
  },
  {
    method: "POST",
    path: "/api/v1/plans/:id/cancel",
    docs: { id: "cancelPlan", summary: "Stop a plan", answer: planSchema },
    auth: "bearer",
    handle: ({ path }, gateway, caller) => cancelPlan(gateway, caller, path.id!),
  },
];
