import { z } from "zod";
import type { Agent } from "./agent";
import { ProcuraError } from "./error";
import { defineTool, found, toolError, type AgentTool } from "./tool";
import { forModel, resultOf } from "./tool-result";
import type { Authority } from "./wire";

/** MCP clients commonly give up on a call after 60 s. */
const MAX_WAIT_SECONDS = 45;
const DEFAULT_WAIT_SECONDS = 20;

const id = z.string().min(1).describe("The id that an earlier call returned");

/** Intents and plans have ids of one form, and the model need not know which it holds. */
const orPlan =
  <Answer>(asPlan: () => Promise<Answer>) =>
  (error: unknown) => {
    if (error instanceof ProcuraError && error.code === "not_found") return asPlan();
    throw error;
  };

const describeTask = ({ id, terms, expires, operations }: Authority["grants"][number]) => ({
  id,
  purpose: terms.label,
  expires,
  accounts: terms.permissions[0]!.accounts,
  payees: terms.permissions[0]!.payees,
  remaining: operations[0]?.remaining[0]?.limits.total,
});

/** The tools that do not depend on what the grant allows. */
export function standingTools(agent: Agent): AgentTool[] {
  const seconds = z.number().min(0).optional().describe(`How long to wait; at most ${MAX_WAIT_SECONDS}`);
  return [
    defineTool(
      {
        name: "procura_wait",
        title: "Wait for an outcome",
        description:
          "Waits a short time for something that you proposed, and gives its status. People may take hours.",
        readOnly: true,
      },
      z.strictObject({ id, seconds }),
      async ({ id, seconds = DEFAULT_WAIT_SECONDS }, { signal }) => {
        const options = { timeoutSeconds: Math.min(seconds, MAX_WAIT_SECONDS), signal };
        return resultOf(await agent.wait(id, options).catch(orPlan(() => agent.waitForPlan(id, options))));
      },
    ),
    defineTool(
      {
        name: "procura_cancel",
        title: "Withdraw a proposal",
        description: "Withdraws something that you proposed, if it has not begun.",
        readOnly: false,
      },
      z.strictObject({ id }),
      async ({ id }) => ({
        isError: false,
        value: forModel(await agent.cancel(id).catch(orPlan(() => agent.cancelPlan(id)))),
      }),
    ),
    defineTool(
      {
        name: "procura_limits",
        title: "See what remains of your limits",
        description:
          "For each operation, how much more you may do now: alone (unattended) and with approval (limits).",
        readOnly: true,
      },
      z.strictObject({}),
      async () => {
        const authority = await agent.authority();
        const grant = await agent.grant(authority);
        const tasks = authority.grants.filter(({ terms }) => terms.task).map(describeTask);
        if (!grant && tasks.length > 0) return found({ tasks });
        if (!grant) return toolError("grant_unknown", "Your grant is unknown, revoked or expired");
        const operations = grant.operations.map(({ operation, remaining }) => ({
          operation: operation.name,
          remaining,
        }));
        return {
          isError: false,
          value: { expires: grant.expires, operations, ...(tasks.length > 0 && { tasks }) },
        };
      },
    ),
    defineTool(
      {
        name: "procura_today",
        title: "Learn today's date and the cut-off",
        description:
          "Gives today's date at the bank, its cut-off times, and the earliest day that a payment can still be given.",
        readOnly: true,
      },
      z.strictObject({}),
      async () => found(await agent.today()),
    ),
  ];
}
