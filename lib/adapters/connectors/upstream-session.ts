import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Refusal } from "../../kernel/refusal";

export interface Session {
  /** As the server lists them at this moment. */
  tools: Tool[];
  /** Rejects if there is no result. An error of the server's own keeps its numeric `code` and its `data`. */
  call(tool: Tool, input: Record<string, unknown>): Promise<CallToolResult>;
  redact(answer: unknown): unknown;
}

/** One connection to an MCP server, made when it is first needed and again after it breaks. */
export interface Upstream {
  /** Refuses if the tools cannot be listed, and then `work` has not run. The time covers the list and the call. */
  use<T>(work: (session: Session) => Promise<T>, timeoutMs?: number): Promise<T | Refusal>;
  /** Calls in flight finish first. */
  close(): Promise<void>;
}
