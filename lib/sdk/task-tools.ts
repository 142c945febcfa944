import { z } from "zod";
import { splitExtras, type Tooling } from "./operation-tool";
import { taskRequestSchema } from "./task-wire";
import { defineTool, found, toolError, type AgentTool } from "./tool";
import { resultOf } from "./tool-result";

const NEXT = {
  pending:
    "Two admins must sign it, which may take hours. Tell the user, and keep the id for procura_pay_for_task.",
  granted: "Pay with procura_pay_for_task. procura_limits gives what remains.",
  ended: "It has expired or was revoked.",
};

const paymentSchema = z.strictObject({
  _task: z.string().min(1).describe("The id of the task, from procura_request_task or procura_limits"),
  from: z.string().describe("The id of the account to pay from"),
  payee: z.string().describe("The id of one of the task's payees"),
  amount: z.string().describe('A decimal and a currency, as in "1250.00 EUR"'),
  reference: z.string().describe("What the payee sees, such as an invoice's number"),
});

/** Both are offered before there is a task, since many clients list tools only once. */
export function taskTools(tooling: Tooling): AgentTool[] {
  const { agent, keyed, extra } = tooling;
  return [
    defineTool(
      {
        name: "procura_request_task",
        title: "Ask for money for a task",
        description:
          "Asks two admins to let you pay certain payees up to a total, until a last day. Use it for work that your limits do not cover.",
        readOnly: false,
      },
      z.strictObject(taskRequestSchema.omit({ operation: true }).shape),
      async (_request, _call, asSpelled) => {
        const task = await agent.requestTask(asSpelled);
        return found({ ...task, next: NEXT[task.status] });
      },
    ),
    defineTool(
      {
        name: "procura_pay_for_task",
        title: "Pay for a task",
        description: "Sends a payment under a task that admins have granted you.",
        readOnly: false,
      },
      paymentSchema.extend(extra),
      async (input, call) => {
        const { own, attempt, options } = splitExtras(tooling, input, call);
        const { _task: grant, ...params } = own as z.infer<typeof paymentSchema>;
        // Proposing too early would log a denial, which a retry with the same arguments would then get for ever.
        if ((await agent.task(grant)).status === "pending") return toolError("grant_unknown", NEXT.pending);
        const action = { operation: "payments.send", params };
        return keyed({ action, grant, attempt }, call, async (idempotencyKey) =>
          resultOf(await agent.propose(action, { ...options, grant, idempotencyKey })),
        );
      },
    ),
  ];
}
