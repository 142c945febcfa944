import { z } from "zod";
import { cancelIntent } from "../../../features/intents/cancel-intent";
import { intentQuerySchema, listIntents } from "../../../features/intents/list-intents";
import { dryRun, dryRunClaimSchema, propose } from "../../../features/intents/propose";
import { readIntent } from "../../../features/intents/read-intent";
import { report } from "../../../features/observing/report";
import { MAX_WAIT_SECONDS } from "../../../kernel/agents/request";
import { onBehalfClaimSchema } from "../../../kernel/approvals/on-behalf";
import { envelopeSchema, INTENT_TYPE } from "../../../kernel/intents/envelope";
import { isRefusal, parseWith, refuse } from "../../../kernel/refusal";
import { intentSchema, pageOf } from "../../../sdk/wire";
import type { Route } from "../route";

const waitSchema = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe("Seconds to wait for a final status; more than 60 counts as 60"),
  since: intentQuerySchema.shape.status.describe("Ends the wait as soon as the status is any other"),
});

const dryRunUnsigned = refuse(
  "invalid",
  "dry_run_unsigned",
  'A dry run needs the signed claim "dryRun": true, since this envelope would execute for anyone who sent it without ?dryRun=1. Nothing was decided',
  "dryRun",
);

export const intentRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/intents",
    docs: {
      id: "propose",
      summary: "Propose an action",
      description:
        "Every decision is a 200, a denial too. A known jti returns its original intent. An envelope with the claim dryRun answers only status and reasons.",
      query: z.object({
        dryRun: z
          .enum(["1", "0"])
          .optional()
          .describe("With 1, an envelope without the claim dryRun is refused"),
        markRepeat: z.literal("1").optional().describe("The answer to a known jti then has `repeated`"),
      }),
      claims: envelopeSchema.extend(dryRunClaimSchema.shape).extend(onBehalfClaimSchema.shape),
      answer: intentSchema.partial({ id: true, action: true, proposedAt: true }),
    },
    auth: "signed",
    typ: INTENT_TYPE,
    async handle({ query }, signed) {
      const asked = query.dryRun === undefined ? false : z.stringbool().safeParse(query.dryRun).data;
      if (asked === undefined) return refuse("invalid", "invalid_query", "dryRun is 1 or 0", "dryRun");
      if (signed.isDryRun) return dryRun(signed);
      return asked ? dryRunUnsigned : propose(signed, query.markRepeat === "1");
    },
  },
  {
    method: "POST",
    path: "/api/v1/observations",
    docs: {
      id: "report",
      summary: "Report an action that the agent performs itself",
      description:
        "It is decided and logged as an intent with the status observed, and can never execute. An enforced agent gets a 409, not_observed.",
      claims: envelopeSchema.extend({ observeOnly: z.literal(true) }),
      answer: intentSchema,
    },
    auth: "signed",
    typ: INTENT_TYPE,
    handle: (_request, signed) => report(signed),
  },
  {
    method: "GET",
    path: "/api/v1/intents",
    docs: {
      id: "listIntents",
      summary: "The caller's intents, newest first",
      query: intentQuerySchema,
      answer: pageOf(intentSchema),
    },
    auth: "bearer",
    async handle({ query }, gateway, caller) {
      const filter = parseWith(intentQuerySchema, query, "invalid_query");
      return isRefusal(filter) ? filter : listIntents(gateway, caller, filter);
    },
  },
  {
    method: "GET",
    path: "/api/v1/intents/:id",
    docs: {
      id: "getIntent",
      summary: "Read an intent, or wait for it",
      query: waitSchema,
      answer: intentSchema,
    },
    auth: "bearer",
    async handle({ path, query }, gateway, caller) {
      const asked = parseWith(waitSchema, query, "invalid_query");
      if (isRefusal(asked)) return asked;
      const { wait, since } = asked;
      const ms = Math.min(wait, MAX_WAIT_SECONDS) * 1000;
      return readIntent(gateway, caller, path.id!, { ms, until: since && ((status) => status !== since) });
    },
  },
  {
    method: "POST",
    path: "/api/v1/intents/:id/cancel",
    docs: { id: "cancelIntent", summary: "Withdraw an intent whose token is unspent", answer: intentSchema },
    auth: "bearer",
    handle: ({ path }, gateway, caller) => cancelIntent(gateway, caller, path.id!),
  },
];
