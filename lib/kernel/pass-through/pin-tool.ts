import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { toolNameSchema } from "../catalogue/tool-call";
import { defineCommand } from "../command";
import { refuse } from "../refusal";

/** What a server first listed for a tool that admins named without a pin. Only admins replace a pin. */
export const pinTool = defineCommand({
  since: 2,
  schema: z.strictObject({
    kind: z.literal("tool.pin"),
    connector: idSchema,
    tool: toolNameSchema,
    pin: digestSchema,
  }),
  type: "tool.pinned",
  decide({ passedTools }, { connector, tool }) {
    const pins = passedTools.get(connector);
    if (!pins?.has(tool)) return refuse("absent", "not_found", "This tool does not pass through");
    return pins.get(tool) ? refuse("conflict", "already_exists", "This tool already has a pin") : {};
  },
  apply: ({ passedTools }, { command: { connector, tool, pin } }) =>
    void passedTools.get(connector)!.set(tool, pin),
});
