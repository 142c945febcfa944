import { formatDiagnostic, type Advice } from "../../kernel/plans/language/diagnostics";
import { isRefusal, type Refusal } from "../../kernel/refusal";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

interface Briefing {
  guide: string;
  declarations: string;
  task: string;
  /** The names of the inputs that go with the plan. Their values stay out of the prompt. */
  inputs: string[];
}

export interface Attempt<Verdict> {
  source: string;
  verdict: Verdict;
}

export interface AuthoringLoop<Verdict> {
  author(messages: Message[]): Promise<string | Refusal>;
  submit(source: string): Promise<Verdict | Refusal>;
  turns: number;
}

function opening({ guide, declarations, task, inputs }: Briefing): Message[] {
  const system = `${guide}\nThis is all that you can call:\n\n\`\`\`ts\n${declarations}\`\`\`\n\nAnswer with the plan alone, in one fenced block.`;
  const given = inputs.length > 0 ? `\n\nInputs: ${inputs.map((name) => `input.${name}`).join(", ")}` : "";
  return [
    { role: "system", content: system },
    { role: "user", content: task + given },
  ];
}

/** Writes, submits and repairs until a plan is admitted or the turns run out. `stopped` says what else ended it. */
export async function authorPlan<Verdict extends { admitted: boolean; diagnostics?: Advice[] }>(
  briefing: Briefing,
  { author, submit, turns }: AuthoringLoop<Verdict>,
): Promise<{ attempts: Attempt<Verdict>[]; stopped?: Refusal }> {
  const messages = opening(briefing);
  const attempts: Attempt<Verdict>[] = [];
  while (attempts.length < turns) {
    const source = await author([...messages]);
    if (isRefusal(source)) return { attempts, stopped: source };
    const verdict = await submit(source);
    if (isRefusal(verdict)) return { attempts, stopped: verdict };
    attempts.push({ source, verdict });
    // With no diagnostics, the fault is not in the plan and no repair would help.
    if (verdict.admitted || !verdict.diagnostics?.length) break;
    const faults = verdict.diagnostics.map(formatDiagnostic).join("\n");
    messages.push(
      { role: "assistant", content: source },
      { role: "user", content: `The plan was refused, and none of it ran.\n${faults}` },
    );
  }
  return { attempts };
}
