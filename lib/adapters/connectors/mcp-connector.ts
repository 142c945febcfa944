import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Logger } from "pino";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import type { ParamValue } from "../../kernel/catalogue/param";
import { fill } from "../../kernel/catalogue/template";
import type { LookUp } from "../../kernel/records/look-up";
import { isRefusal, orThrow } from "../../kernel/refusal";
import type { BlockOn, Connector, ConnectorAnswer, Order } from "./connector";
import { parseAnswer } from "./http-answer";
import {
  MAX_RESULT_BYTES,
  RECORD_TIMEOUT_MS,
  RESULT_TOO_LARGE,
  templateValuesOf,
  timeoutMsOf,
} from "./outside";
import { upstreamOf } from "./upstream-connection";
import { pinnedTool } from "./upstream-mcp";

function answerOf(
  { content, structuredContent, isError }: CallToolResult,
  failed: string[] = [],
): ConnectorAnswer {
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  const whole = structuredContent ?? text;
  const result = Buffer.byteLength(JSON.stringify(whole)) > MAX_RESULT_BYTES ? RESULT_TOO_LARGE : whole;
  if (!isError) return { status: "executed", result };
  // Anchored, because an error may quote an argument, and the agent could put the phrase in one.
  return { status: failed.some((opening) => text.startsWith(opening)) ? "failed" : "unknown", result };
}

/** Performs operations by calling an upstream MCP server's tools, each checked against its pin just before. */
export function mcpConnector(connector: McpConnector, blockOn: BlockOn, log: Logger): Connector {
  const upstream = upstreamOf(connector);

  async function execute(order: Order): Promise<ConnectorAnswer> {
    const { name, pin, arguments: given, failed } = order.operation.tool!;
    const template =
      given ?? Object.fromEntries(order.operation.order.map((param) => [param, `\${params.${param}}`]));
    const notCalled = (code: string, why: string): ConnectorAnswer => {
      log.error({ intent: order.id, connector: connector.id }, why);
      return { status: "failed", code };
    };
    const input = fill(template, templateValuesOf(order));
    const answer = await upstream.use(async ({ tools, call, redact }) => {
      const tool = pinnedTool(tools, name, pin);
      if (!tool) return notCalled("operation_suspended", `The tool ${name} no longer matches its pin`);
      // Listing the tools can take as long as the call itself.
      const block = await blockOn(order.id).catch(() => "not_performed");
      if (block) return notCalled(block, `The tool ${name} was not called: ${block}`);
      const { status, result } = answerOf(await call(tool, input as Record<string, unknown>), failed);
      return { status, result: redact(result) };
    });
    return isRefusal(answer) ? notCalled(answer.code, answer.message) : answer;
  }

  async function findRecord({ key, tool: wanted }: LookUp, value: ParamValue) {
    const { name, pin, arguments: template, failed } = wanted!;
    const input = fill(template!, new Map([[`params.${key}`, value]]));
    const found = await upstream.use(
      async ({ tools, call, redact }) => {
        const tool = pinnedTool(tools, name, pin);
        if (!tool) throw new Error(`The tool ${name} no longer matches its pin`);
        const { status, result } = answerOf(await call(tool, input as Record<string, unknown>), failed);
        if (status === "failed") return undefined;
        if (status === "unknown") throw new Error(`The tool ${name} answered with an error`);
        return { answer: redact(typeof result === "string" ? parseAnswer(result) : result) };
      },
      Math.min(timeoutMsOf(connector), RECORD_TIMEOUT_MS),
    );
    return orThrow(found);
  }

  return { deduplicates: false, execute, findRecord, upstream, close: upstream.close };
}
