import { z } from "zod";
import { digestSchema, textSchema } from "./names";
import { templateSchema } from "./template";

export const toolNameSchema = textSchema(128).min(1);

/** How an operation becomes a call to a tool of an upstream MCP server. */
export const toolCallSchema = z.strictObject({
  name: z.string().min(1).max(128),
  /** The digest of the tool's description and schemas. While the server's differ, the operation is suspended. */
  pin: digestSchema,
  /** Without it, the parameters are the arguments. */
  arguments: z.record(z.string(), templateSchema).optional(),
  /**
   * Phrases that mark an error as a definite refusal. A tool can also report an error after it has acted,
   * so any other error leaves the outcome unknown.
   */
  failed: z.array(z.string().min(3).max(200)).max(50).optional(),
});
