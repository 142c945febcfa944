import { z } from "zod";
import { ProcuraError } from "./error";
import { mendArguments } from "./mend-arguments";
import type { PassedAnswer, UpstreamTool } from "./tool-wire";

export interface ToolCall {
  /** The framework's id for this call. Running a call again under its id never acts twice. */
  id?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** What to tell the model. With `isError`, nothing was done or will be, or the call itself went wrong. */
export interface ToolResult {
  isError: boolean;
  value: Record<string, unknown>;
  /** For a call that passed through, what its server answered. */
  passed?: PassedAnswer;
}

/** A tool in no framework's form. The adapters and the MCP server are each a few lines over it. */
export interface AgentTool {
  name: string;
  title: string;
  description: string;
  /** JSON Schema. */
  inputSchema: { type: "object"; [keyword: string]: unknown };
  readOnly: boolean;
  /** For a tool that passes through, its definition as its server gives it. */
  upstream?: UpstreamTool;
  call(input: unknown, call?: ToolCall): Promise<ToolResult>;
}

export const toolError = (code: string, message: string): ToolResult => ({
  isError: true,
  value: { error: { code, message } },
});

/** A refusal comes back as a result, so that a model can correct itself. */
export function refusalAsResult(error: unknown): ToolResult {
  if (!(error instanceof ProcuraError)) throw error;
  return toolError(error.code, error.message);
}

/** `run` gets the arguments twice: in normal form, and as the model spelled them. */
export function defineTool<Input>(
  about: Pick<AgentTool, "name" | "title" | "description" | "readOnly">,
  schema: z.ZodType<Input>,
  run: (input: Input, call: ToolCall, asSpelled: Input) => Promise<ToolResult>,
): AgentTool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(schema, { io: "input" });
  return {
    ...about,
    inputSchema: { ...inputSchema, type: "object" },
    async call(input, call = {}) {
      const mended = mendArguments(input || {}, inputSchema);
      const parsed = schema.safeParse(mended);
      if (!parsed.success) return toolError("invalid_params", z.prettifyError(parsed.error));
      return run(parsed.data, call, mended as Input).catch(refusalAsResult);
    },
  };
}

export const found = (value: object): ToolResult => ({ isError: false, value: { ...value } });
