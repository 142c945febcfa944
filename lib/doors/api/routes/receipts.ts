import { z } from "zod";
import { intentReceipt } from "../../../features/evidence/receipts";
import { receiptSchema } from "../../../sdk/wire";
import type { Route } from "../route";

export const receiptRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/intents/:id/receipt",
    docs: {
      id: "getReceipt",
      summary: "Proof that the log holds an entry of the intent",
      query: z.object({ entry: z.int().optional().describe("The default is the latest") }),
      answer: receiptSchema,
    },
    auth: "bearer",
    handle: ({ path, query }, gateway, caller) => intentReceipt(gateway, caller, path.id!, query.entry),
  },
];
