import { z } from "zod";
import { onBehalfClaimSchema } from "../../../kernel/approvals/on-behalf";
import { envelopeSchema } from "../../../kernel/intents/envelope";
import { toolCallClaimsSchema } from "../../../kernel/pass-through/call-tool";
import { isRefusal, parseWith } from "../../../kernel/refusal";
import { toolError } from "../../../sdk/tool";
import { toolListSchema, toolRunSchema } from "../../../sdk/tool-wire";
import { agentTools, INSTRUCTIONS, toolToCall } from "../../../sdk/tools";
import { readJsonBody } from "../body";
import { relayedAgent, SignatureWanted } from "../relayed-agent";
import type { Route } from "../route";
import { MAX_ARGUMENTS_BYTES } from "./pass-through";

const listSchema = envelopeSchema.pick({ grant: true }).extend(onBehalfClaimSchema.shape);

const runSchema = listSchema.extend({
  name: z.string().max(200),
  arguments: z.unknown().optional().describe("As the model gave them"),
  jti: toolCallClaimsSchema.shape.jti.describe("Random, and the same in both requests of one call"),
  model: envelopeSchema.shape.model,
  signed: z.string().optional().describe("The JWS that the first answer asked for"),
});

/** The SDK's tools for a client in another language, which then needs only to sign. They run on `routes`. */
export const toolRoutes = (routes: Route[]): Route[] => [
  {
    method: "GET",
    path: "/api/v1/tools",
    docs: {
      id: "listTools",
      summary: "The caller's tools, worded for a model",
      query: listSchema,
      answer: toolListSchema,
    },
    auth: "bearer",
    async handle({ query }, gateway, caller) {
      const asked = parseWith(listSchema, query, "invalid_query");
      if (isRefusal(asked)) return asked;
      const agent = relayedAgent(routes, gateway, caller, asked);
      const tools = await agentTools(agent, { callsHaveIds: false, onBehalfOf: asked.onBehalfOf });
      return toolListSchema.parse({ instructions: INSTRUCTIONS, tools });
    },
  },
  {
    method: "POST",
    path: "/api/v1/tools/run",
    docs: {
      id: "runTool",
      summary: "Run one of those tools",
      description: "A tool that acts first answers with `sign`. The same call always gives the same intent.",
      body: runSchema,
      answer: toolRunSchema,
    },
    auth: "bearer",
    async handle({ request }, gateway, caller) {
      const asked = await readJsonBody(request, MAX_ARGUMENTS_BYTES, runSchema, "invalid_params");
      if (isRefusal(asked)) return asked;
      const agent = relayedAgent(routes, gateway, caller, asked);
      const tool = await toolToCall(agent, asked.name, { callsHaveIds: false, onBehalfOf: asked.onBehalfOf });
      if (!tool)
        return toolError("unknown_tool", `You have no tool ${asked.name} now. Its grant may have ended`);
      try {
        const { isError, value } = await tool.call(asked.arguments);
        return { isError, value };
      } catch (error) {
        if (error instanceof SignatureWanted) return { sign: error.wanted };
        throw error;
      }
    },
  },
];
