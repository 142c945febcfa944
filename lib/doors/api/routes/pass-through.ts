import { listPassedTools, passCall } from "../../../features/connectors/pass-through";
import { TOOL_CALL_TYPE, toolCallClaimsSchema } from "../../../kernel/pass-through/call-tool";
import { isRefusal } from "../../../kernel/refusal";
import { passedAnswerSchema, passedToolsSchema } from "../../../sdk/tool-wire";
import { readBody } from "../body";
import type { Route } from "../route";

export const MAX_ARGUMENTS_BYTES = 2 ** 20;

export const passThroughRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/pass-through",
    docs: {
      id: "listPassedTools",
      summary: "The upstream MCP tools that pass through for the caller",
      answer: passedToolsSchema,
    },
    auth: "bearer",
    handle: (_call, gateway, caller) => listPassedTools(gateway, caller),
  },
  {
    method: "POST",
    path: "/api/v1/pass-through",
    docs: {
      id: "passThrough",
      summary: "Call one of those tools",
      description: "The body holds the tool's arguments. The signed claims are logged, and the body is not.",
      claims: toolCallClaimsSchema,
      answer: passedAnswerSchema,
    },
    auth: "detached",
    typ: TOOL_CALL_TYPE,
    async handle({ request }, signed) {
      const body = await readBody(request, MAX_ARGUMENTS_BYTES);
      return isRefusal(body) ? body : passCall(signed, body);
    },
  },
];
