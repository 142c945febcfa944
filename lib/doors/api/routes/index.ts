import { describeApi } from "../openapi";
import type { Route } from "../route";
import { authorityRoutes } from "./authority";
import { bankRoutes } from "./bank";
import { batchRoutes } from "./batches";
import { documentRoutes } from "./documents";
import { draftRoutes } from "./drafts";
import { executorRoutes } from "./executors";
import { healthRoutes } from "./health";
import { intentRoutes } from "./intents";
import { passThroughRoutes } from "./pass-through";
import { planRoutes } from "./plans";
import { receiptRoutes } from "./receipts";
import { reviewRoutes } from "./reviews";
import { taskRoutes } from "./tasks";
import { toolRoutes } from "./tools";

let description: object | undefined;

const openApiRoute: Route = {
  method: "GET",
  path: "/api/v1/openapi.json",
  auth: "none",
  handle: async () => (description ??= describeApi(ROUTES)),
};

const AGENT_ROUTES: Route[] = [
  ...intentRoutes,
  ...receiptRoutes,
  ...planRoutes,
  ...authorityRoutes,
  ...taskRoutes,
  ...batchRoutes,
  ...bankRoutes,
  ...documentRoutes,
  ...draftRoutes,
  ...passThroughRoutes,
];

export const ROUTES: Route[] = [
  ...AGENT_ROUTES,
  ...toolRoutes(AGENT_ROUTES),
  ...executorRoutes,
  ...reviewRoutes,
  ...healthRoutes,
  openApiRoute,
];
