import { z } from "zod";
import { settleFor, settleRequestSchema } from "../../../features/intents/executors/settle-for";
import { spendFor } from "../../../features/intents/executors/spend-for";
import {
  KEYS_TYPE,
  SETTLE_TYPE,
  SPEND_TYPE,
  spendRequestSchema,
} from "../../../kernel/tokens/executor-request";
import { statusSchema, tokenKeysSchema } from "../../../sdk/wire";
import type { Route } from "../route";

const answer = z.object({ intent: z.string(), status: statusSchema });

export const executorRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/tokens/spend",
    docs: {
      id: "spendToken",
      summary: "Spend a token, as its executor",
      description: "Perform the action only after a 200, and only in the process that received it.",
      claims: spendRequestSchema,
      answer,
    },
    auth: "executor",
    typ: SPEND_TYPE,
    handle: (_call, signed) => spendFor(signed),
  },
  {
    method: "POST",
    path: "/api/v1/tokens/settle",
    docs: {
      id: "settleToken",
      summary: "Report what became of a spent token",
      claims: settleRequestSchema,
      answer,
    },
    auth: "executor",
    typ: SETTLE_TYPE,
    handle: (_call, signed) => settleFor(signed),
  },
  {
    method: "POST",
    path: "/api/v1/tokens/keys",
    docs: { id: "listTokenKeys", summary: "The keys that sign the realm's tokens", answer: tokenKeysSchema },
    auth: "executor",
    typ: KEYS_TYPE,
    handle: (_call, { gateway }) =>
      gateway.read(({ tokenKeys }) => ({ keys: tokenKeys.map(({ kid, key }) => ({ kid, key })) })),
  },
];
