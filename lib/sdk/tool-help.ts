import type { AgentTool, ToolResult } from "./tool";

/** Each tool, what it is good for, and the codes after which it is. */
const HELP: [tool: string, purpose: string, codes: string][] = [
  [
    "procura_find_payees",
    "gives the ids of the payees that you may pay",
    "payee_not_granted payee_blocked country_not_granted",
  ],
  [
    "procura_find_bills",
    "gives the bills that you may pay, and what remains of each",
    "record_required record_exceeded",
  ],
  [
    "procura_find_records",
    "gives the payments that you may refund or repair",
    "record_unknown record_not_failed record_reversed",
  ],
  [
    "procura_limits",
    "gives what remains of your limits",
    "limit_exceeded unattended_limit currency_not_granted",
  ],
  [
    "procura_today",
    "gives the earliest day that the bank still takes",
    "cut_off_passed not_a_business_day start_day_passed",
  ],
  [
    "procura_list",
    "gives what you proposed before, with its ids",
    "duplicate resubmitted not_found too_many_held unreachable",
  ],
  ["procura_plan_guide", "explains how to do this in a plan", "plans_only plan_only"],
  ["procura_check_plan", "checks a mended plan without running it", "refused"],
];

interface Told {
  status?: string;
  reasons?: { code: string }[];
  error?: { code: string; message: string };
}

function helpFor(tool: AgentTool, { status, reasons = [], error }: Told, offered: Set<string>): string {
  const codes = [status, error?.code, ...reasons.map(({ code }) => code)];
  // An argument's description names the tool that gives its values.
  const faulty = error?.code === "invalid_params" ? error.message.matchAll(/→ at (\w+)/g) : [];
  const properties = tool.inputSchema.properties as Record<string, { description?: string } | undefined>;
  const described = Array.from(faulty, ([, name]) => properties[name!]?.description).join();
  const helpful = HELP.filter(
    ([name, , after]) =>
      offered.has(name) &&
      (described.includes(name) || after.split(" ").some((code) => codes.includes(code))),
  );
  return helpful.map(([name, purpose]) => `${name} ${purpose}.`).join(" ");
}

/** Adds `help` to a result that went wrong, naming those of these tools that would put it right. */
export function withHelp(tools: AgentTool[]): AgentTool[] {
  const offered = new Set(tools.map(({ name }) => name));
  return tools.map((tool) => ({
    ...tool,
    async call(input, call): Promise<ToolResult> {
      const result = await tool.call(input, call);
      const help = helpFor(tool, result.value, offered);
      return help ? { ...result, value: { ...result.value, help } } : result;
    },
  }));
}
