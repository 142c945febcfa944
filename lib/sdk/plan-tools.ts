import { z } from "zod";
import { splitExtras, type Tooling } from "./operation-tool";
import { defineTool, found, type AgentTool } from "./tool";
import { resultOf } from "./tool-result";

const source = z.string().describe("The plan, in TypeScript");

/** The model gives no inputs: policy trusts those as the operator's own word. */
export function planTools(tooling: Tooling): AgentTool[] {
  const { agent, keyed, extra } = tooling;
  return [
    defineTool(
      {
        name: "procura_plan_guide",
        title: "Learn to write a plan",
        description:
          "Gives the rules of the plan language, and the declarations of all that your plans can call.",
        readOnly: true,
      },
      z.strictObject({}),
      async () => found(await agent.planSurface()),
    ),
    defineTool(
      {
        name: "procura_check_plan",
        title: "Check a plan",
        description:
          "Says whether a plan would be admitted, the most that it can spend, and what to mend. None of it runs.",
        readOnly: true,
      },
      z.strictObject({ source }),
      async ({ source }) => found(await agent.checkPlan(source)),
    ),
    defineTool(
      {
        name: "procura_run_plan",
        title: "Run a plan",
        description:
          "Checks a plan that takes no inputs, and runs it if it is admitted. Read procura_plan_guide first.",
        readOnly: false,
      },
      z.strictObject({ source, ...extra }),
      (input, call) => {
        const { attempt, options } = splitExtras(tooling, input, call);
        return keyed({ source: input.source, attempt }, call, async (idempotencyKey) =>
          resultOf(await agent.runPlan(input.source, { ...options, idempotencyKey })),
        );
      },
    ),
  ];
}
