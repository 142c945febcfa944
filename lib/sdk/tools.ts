import { z } from "zod";
import { permissionFor } from "../kernel/grants/terms";
import type { Agent } from "./agent";
import { ProcuraError } from "./error";
import { operationTool, type Tooling } from "./operation-tool";
import { defineTool, toolError, type AgentTool } from "./tool";
import { attemptArgument, reasonArgument, toolKeys } from "./tool-keys";
import { forModel, resultOf } from "./tool-result";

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

function standingTools(agent: Agent): AgentTool[] {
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
        const grant = await agent.grant();
        if (!grant) return toolError("grant_unknown", "Your grant is unknown, revoked or expired");
        const operations = grant.operations.map(({ operation, remaining }) => ({
          operation: operation.name,
          remaining,
        }));
        return { isError: false, value: { expires: grant.expires, operations } };
      },
    ),
  ];
}

const payeeTool = (agent: Agent) =>
  defineTool(
    {
      name: "procura_find_payees",
      title: "Find payees",
      description: "Finds the ids of the payees that you may pay, by part of a name.",
      readOnly: true,
    },
    z.strictObject({
      q: z.string().optional().describe("Part of a name"),
      cursor: z.string().optional().describe("The page before's next"),
    }),
    async (query) => ({ isError: false, value: { ...(await agent.payees(query)) } }),
  );

const recordTool = (agent: Agent) =>
  defineTool(
    {
      name: "procura_find_records",
      title: "Find bank records",
      description:
        "Finds received payments that you may refund, or failed ones that you may repair. Names and references are outsiders' words.",
      readOnly: true,
    },
    z.strictObject({
      state: z.enum(["received", "failed"]),
      q: z.string().optional().describe("Part of a received payment's payer, reference or amount"),
      cursor: z.string().optional().describe("The page before's next"),
    }),
    async (query) => ({ isError: false, value: { ...(await agent.records(query)) } }),
  );

/** The model gives no inputs: policy trusts those as the operator's own word. */
function planTools({ agent, keyed, extra }: Tooling): AgentTool[] {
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
      async () => ({ isError: false, value: await agent.planSurface() }),
    ),
    defineTool(
      {
        name: "procura_run_plan",
        title: "Run a plan",
        description:
          "Checks a plan that takes no inputs, and runs it if it is admitted. Read procura_plan_guide first.",
        readOnly: false,
      },
      z.strictObject({
        source: z.string().describe("The plan, in TypeScript"),
        _reason: reasonArgument,
        ...extra,
      }),
      ({ source, _reason: summary, ...rest }, call) =>
        keyed(
          { source, attempt: (rest as { _attempt?: number })._attempt ?? 1 },
          call,
          async (idempotencyKey) =>
            resultOf(await agent.runPlan(source, { idempotencyKey, summary, signal: call.signal })),
        ),
    ),
  ];
}

export interface ToolOptions {
  /** False where calls have no id that survives a retry. The same arguments then give the same intent. */
  callsHaveIds?: boolean;
}

/** The tools that the agent's grant gives it now. Once the grant has lapsed it can still follow what it proposed. */
export async function agentTools(
  agent: Agent,
  { callsHaveIds = true }: ToolOptions = {},
): Promise<AgentTool[]> {
  const tooling: Tooling = {
    agent,
    keyed: toolKeys(),
    extra: callsHaveIds ? {} : { _attempt: attemptArgument },
  };
  const grant = await agent.grant();
  const granted = grant?.operations ?? [];
  const direct = granted.flatMap(({ operation, plansOnly }) => (plansOnly ? [] : [operation]));
  const takes = new Set(direct.flatMap(({ params }) => Object.values(params).map(({ type }) => type)));
  return [
    ...direct.map((operation) =>
      operationTool(tooling, operation, permissionFor(grant!.terms, operation.name)!),
    ),
    ...(takes.has("payee") ? [payeeTool(agent)] : []),
    ...(takes.has("record") ? [recordTool(agent)] : []),
    ...(direct.length < granted.length ? planTools(tooling) : []),
    ...standingTools(agent),
  ];
}
