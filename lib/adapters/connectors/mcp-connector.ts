import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Logger } from "pino";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import type { ParamValue } from "../../kernel/catalogue/param";
import { fill } from "../../kernel/catalogue/template";
import type { LookUp } from "../../kernel/records/look-up";
import { isRefusal } from "../../kernel/refusal";
import type { BlockOn, Connector, ConnectorAnswer, Order } from "./connector";
import { parseAnswer } from "./http-answer";
import {
  MAX_RESULT_BYTES,
  RECORD_TIMEOUT_MS,
  RESULT_TOO_LARGE,
  secretsOf,
  templateValuesOf,
  timeoutMsOf,
} from "./outside";
import { openUpstream, pinOf } from "./upstream-mcp";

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

function pinnedTool(tools: Tool[], { name, pin }: { name: string; pin: string }): Tool | undefined {
  const [tool, another] = tools.filter((listed) => listed.name === name);
  return tool && !another && pinOf(tool) === pin ? tool : undefined;
}

/** Performs operations by calling an upstream MCP server's tools, each checked against its pin just before. */
export function mcpConnector(connector: McpConnector, blockOn: BlockOn, log: Logger): Connector {
  async function execute(order: Order): Promise<ConnectorAnswer> {
    const call = order.operation.tool!;
    const notCalled = (code: string, why: string): ConnectorAnswer => {
      log.error({ intent: order.id, connector: connector.id }, why);
      return { status: "failed", code };
    };
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) return notCalled(secrets.code, secrets.message);
    const input = fill(call.arguments, templateValuesOf(order)) as Record<string, unknown>;
    const deadline = AbortSignal.timeout(timeoutMsOf(connector));
    const upstream = await openUpstream(connector.url, secrets.headers, deadline).catch(
      (error: Error) => secrets.redact(error.message) as string,
    );
    if (typeof upstream === "string") return notCalled("connector_unreachable", upstream);
    try {
      const toolDefinition = pinnedTool(upstream.tools, call);
      if (!toolDefinition)
        return notCalled("operation_suspended", `The tool ${call.name} no longer matches its pin`);
      // Listing the tools can take as long as the call itself.
      const block = await blockOn(order.id).catch(() => "not_performed");
      if (block) return notCalled(block, `The tool ${call.name} was not called: ${block}`);
      const answered = await upstream.client.callTool(
        { name: call.name, arguments: input },
        { signal: upstream.signal, toolDefinition },
      );
      const answer = answerOf(answered, call.failed);
      return { ...answer, result: secrets.redact(answer.result) };
    } catch (error) {
      // The error quotes what the upstream sent back, and is about to be logged.
      throw new Error(secrets.redact((error as Error).message) as string);
    } finally {
      await upstream.close();
    }
  }

  async function findRecord({ key, tool }: LookUp, value: ParamValue) {
    const call = tool!;
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) throw new Error(secrets.message);
    const input = fill(call.arguments, new Map([[`params.${key}`, value]])) as Record<string, unknown>;
    const deadline = AbortSignal.timeout(Math.min(timeoutMsOf(connector), RECORD_TIMEOUT_MS));
    let upstream;
    try {
      upstream = await openUpstream(connector.url, secrets.headers, deadline);
      const toolDefinition = pinnedTool(upstream.tools, call);
      if (!toolDefinition) throw new Error(`The tool ${call.name} no longer matches its pin`);
      const { signal, client } = upstream;
      const answered = await client.callTool(
        { name: call.name, arguments: input },
        { signal, toolDefinition },
      );
      const { status, result } = answerOf(answered, call.failed);
      if (status === "failed") return undefined;
      if (status === "unknown") throw new Error(`The tool ${call.name} answered with an error`);
      return { answer: secrets.redact(typeof result === "string" ? parseAnswer(result) : result) };
    } catch (error) {
      throw new Error(secrets.redact((error as Error).message) as string);
    } finally {
      await upstream?.close();
    }
  }

  return { deduplicates: false, execute, findRecord };
}
