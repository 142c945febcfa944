import { proposeBatch } from "../../../features/batches/propose-batch";
import { cancelBatch, readBatch } from "../../../features/batches/read-batch";
import { onBehalfClaimSchema } from "../../../kernel/approvals/on-behalf";
import { BATCH_TYPE, batchRequestSchema } from "../../../kernel/batches/request";
import { batchSchema } from "../../../sdk/batch-wire";
import type { Route } from "../route";

export const batchRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/batches",
    auth: "signed",
    typ: BATCH_TYPE,
    docs: {
      id: "proposeBatch",
      summary: "Propose up to 5,000 actions as one thing to approve",
      description: "`lines` is the digest of an uploaded document that holds a JSON array of actions.",
      claims: batchRequestSchema.extend(onBehalfClaimSchema.shape),
      answer: batchSchema,
    },
    handle: (_call, signed) => proposeBatch(signed),
  },
  {
    method: "GET",
    path: "/api/v1/batches/:id",
    auth: "bearer",
    docs: { id: "readBatch", summary: "Read a batch, with the outcome of each line", answer: batchSchema },
    handle: ({ path }, gateway, caller) => readBatch(gateway, caller, path.id!),
  },
  {
    method: "POST",
    path: "/api/v1/batches/:id/cancel",
    auth: "bearer",
    docs: { id: "cancelBatch", summary: "Withdraw every line whose token is unspent", answer: batchSchema },
    handle: ({ path }, gateway, caller) => cancelBatch(gateway, caller, path.id!),
  },
];
