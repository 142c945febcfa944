import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Logger } from "pino";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { fill } from "../../kernel/catalogue/template";
import { isRefusal } from "../../kernel/refusal";
import type { BlockOn, Connector, ConnectorAnswer, Order } from "./connector";
import { MAX_RESULT_BYTES, RESULT_TOO_LARGE, secretsOf, templateValuesOf, timeoutMsOf } from "./outside";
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
      const listed = upstream.tools.filter(({ name }) => name === call.name);
      if (listed.length !== 1 || pinOf(listed[0]!) !== call.pin)
        return notCalled("operation_suspended", `The tool ${call.name} no longer matches its pin`);
      // Listing the tools can take as long as the call itself.
      const block = await blockOn(order.id).catch(() => "not_performed");
      if (block) return notCalled(block, `The tool ${call.name} was not called: ${block}`);
      const answered = await upstream.client.callTool(
        { name: call.name, arguments: input },
        { signal: upstream.signal, toolDefinition: listed[0] },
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

  return { deduplicates: false, execute };
}
