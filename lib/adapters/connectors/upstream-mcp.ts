import { hash } from "node:crypto";
import type { Tool } from "@modelcontextprotocol/client";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { canonical } from "../../kernel/crypto/canonical";
import type { Refusal } from "../../kernel/refusal";
import { upstreamOf } from "./upstream-connection";
import type { Upstream } from "./upstream-session";

/** Everything that says what a tool does and what it takes. */
export function definitionOf({
  name,
  title,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: Tool): Tool {
  return { name, title, description, inputSchema, outputSchema, annotations };
}

export const pinOf = (tool: Tool) => hash("sha256", canonical(definitionOf(tool)), "hex");

/** A name that a server lists twice could mean either tool. */
export function toolNamed(tools: Tool[], name: string): Tool | undefined {
  const [tool, another] = tools.filter((listed) => listed.name === name);
  return another ? undefined : tool;
}

export function pinnedTool(tools: Tool[], name: string, pin: string | undefined): Tool | undefined {
  const tool = toolNamed(tools, name);
  return tool && pinOf(tool) === pin ? tool : undefined;
}

export type PinnedTool = Tool & { pin: string };

export const pinnedToolsOf = (upstream: Upstream) =>
  upstream.use(
    async ({ tools, redact }) => redact(tools.map((tool) => ({ ...tool, pin: pinOf(tool) }))) as PinnedTool[],
  );

/** For somebody who is deciding what to pin, with no gateway running. */
export function listUpstreamTools(connector: McpConnector): Promise<PinnedTool[] | Refusal> {
  const upstream = upstreamOf(connector);
  return pinnedToolsOf(upstream).finally(upstream.close);
}
