import { readFile } from "node:fs/promises";
import { chatModel, endpointFromEnvironment, type ChatEndpoint } from "../../adapters/models/chat-model";
import { authorPlan, type Attempt } from "../../features/plans/authoring";
import { printable } from "../../formats/file-problems";
import { describeExposure } from "../../kernel/plans/language/bound";
import { formatDiagnostic } from "../../kernel/plans/language/diagnostics";
import { isRefusal } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { readAgentFile } from "../../sdk/files";
import type { Plan } from "../../sdk/wire";

interface Options {
  agent: string;
  modelUrl?: string;
  model?: string;
  input?: Record<string, string>;
  document?: string;
  turns: number;
  approval?: boolean;
  wait?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const RUN_WAIT_MS = 120_000;

/** What a model or a document wrote must not steer the terminal. */
const say = (text: string) =>
  console.log(
    text
      .split(/\r?\n/)
      .map((line) => printable(line.replaceAll("\t", "  ")))
      .join("\n"),
  );

function endpointOf({ modelUrl, model }: Options): ChatEndpoint {
  const endpoint = endpointFromEnvironment({
    ...process.env,
    PROCURA_MODEL_URL: modelUrl,
    PROCURA_MODEL: model,
  });
  if (endpoint && !isRefusal(endpoint)) return endpoint;
  throw new Error(
    "Name an OpenAI-compatible endpoint and its model, as in --model-url http://localhost:11434/v1 --model NAME",
  );
}

/** Probation goes by the declared model, so this declares the one that really writes the plan. */
async function openAgent(path: string, name: string): Promise<Agent> {
  const file = await readAgentFile(path);
  return new Agent({
    ...file,
    model: file.model?.family === name ? file.model : { family: name, version: "unknown" },
  });
}

const waitsForPerson = ({ status, steps }: Plan) =>
  status === "held" || steps.at(-1)?.intent?.status === "held";

async function follow(agent: Agent, submitted: Plan, toTheEnd: boolean): Promise<Plan> {
  if (toTheEnd) return agent.waitForPlan(submitted.id);
  const end = performance.now() + RUN_WAIT_MS;
  let plan = submitted;
  while (plan.status === "running" && !waitsForPerson(plan) && performance.now() < end)
    plan = await agent.waitForPlan(plan.id, { timeoutSeconds: 1 });
  return plan;
}

function printAttempt({
  source,
  verdict,
}: Attempt<Pick<Plan, "admitted" | "exposure" | "diagnostics">>): void {
  const faults = verdict.diagnostics.map(formatDiagnostic);
  const last = verdict.admitted ? `Admitted. ${describeExposure(verdict.exposure)}` : "Refused.";
  say([source.trim(), "", ...faults, last, ""].join("\n"));
}

function printRun(plan: Plan): void {
  for (const { operation, intent, failed, undo } of plan.steps) {
    const what = Object.values(intent?.action.params ?? {}).join(", ");
    say(
      `  ${(intent?.status ?? failed ?? "read").padEnd(10)} ${undo ? "undo: " : ""}${operation} ${what}`.trimEnd(),
    );
    if (intent?.status !== "executed")
      for (const { message } of intent?.reasons ?? []) say(`${" ".repeat(13)}${message}`);
  }
  for (const { code, message } of plan.reasons) say(`${code}: ${message}`);
  const standing = waitsForPerson(plan)
    ? "waits for a person, and goes on without this command"
    : `is ${plan.status}`;
  say(`Plan ${plan.id} ${plan.status === "failed" ? "failed" : standing}.`);
  if (plan.result && plan.result.value !== null) say(JSON.stringify(plan.result.value, null, 2));
}

/** Has a model write a plan for the task, and repair it until it is admitted. Nothing that runs goes back to it. */
export async function runAgent(task: string, options: Options): Promise<void> {
  if (task.trim() === "") throw new Error("Say what the agent should do");
  const endpoint = endpointOf(options);
  const agent = await openAgent(options.agent, endpoint.model);
  const surface = await agent.planSurface();
  const document = options.document && (await agent.upload(await readFile(options.document)));
  const inputs = { ...options.input, ...(document && { document }) };
  const given = {
    inputs,
    approval: options.approval,
    summary: task,
    documents: document ? [document] : undefined,
  };

  let submitted: Plan | undefined;
  async function submit(source: string) {
    const verdict = await (options.dryRun
      ? agent.checkPlan(source)
      : agent.runPlan(source, given).then((plan) => (submitted = plan)));
    if (!options.json) printAttempt({ source, verdict });
    return verdict;
  }
  const briefing = { ...surface, task, inputs: Object.keys(inputs) };
  const { attempts, stopped } = await authorPlan(briefing, {
    author: chatModel(endpoint),
    submit,
    turns: options.turns,
  });
  if (stopped) throw new Error(stopped.message);

  const plan = submitted?.admitted ? await follow(agent, submitted, options.wait ?? false) : submitted;
  const { admitted } = attempts.at(-1)!.verdict;
  if (!admitted || (plan && !["completed", "running", "held"].includes(plan.status))) process.exitCode = 1;
  const turns = attempts.map(({ source, verdict: { diagnostics } }) => ({ source, diagnostics }));
  if (options.json) console.log(JSON.stringify({ admitted, turns, plan }));
  else if (plan) printRun(plan);
}
