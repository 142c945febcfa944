import { InvalidArgumentError, Option, type Command } from "commander";
import { dataOption, jsonOption, realmOption, wholeNumber } from "./options";

function addInput(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || Object.hasOwn(earlier, name))
    throw new InvalidArgumentError("Give each input once, as NAME=VALUE.");
  return { ...earlier, [name]: value! };
}

function turnCount(text: string): number {
  if (/^0+$/.test(text)) throw new InvalidArgumentError("Give at least 1.");
  return wholeNumber(20)(text);
}
import { currencyOption, datesOption } from "./invoice-options";

export function addPlanCommands(program: Command): void {
  const plan = program.command("plan").description("check plans, and show what an agent's plans can reach");
  const ofAgent = (name: string, description: string) =>
    plan
      .command(name)
      .description(description)
      .addOption(dataOption())
      .addOption(realmOption())
      .requiredOption("--agent <name>", "the agent whose grant applies")
      .option("--grant <id>", "which grant, if the agent holds several")
      .addOption(jsonOption());

  ofAgent("check <file>", "say whether a plan would be admitted, running none of it").action(
    async (file, options) => (await import("./plan")).check(file, options),
  );
  ofAgent("types", "print the .d.ts that the agent's plans are written against").action(async (options) =>
    (await import("./plan")).types(options),
  );

  program
    .command("invoices <file>")
    .description("replace the invoice ledger with a list of open invoices, in CSV or .xlsx")
    .addOption(currencyOption())
    .addOption(datesOption())
    .option("--account <id>", "the account that pays invoices in its currency, where the file names none")
    .addOption(dataOption())
    .addOption(realmOption())
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./invoices")).loadInvoices(file, options));

  program
    .command("agent <task>")
    .description("have a model write a plan for a task, repair it until it is admitted, and run it")
    .option("--agent <file>", "the agent's file", ".procura/demo/agents/payables.json")
    .addOption(
      new Option("--model-url <url>", "an OpenAI-compatible endpoint, up to /chat/completions").env(
        "PROCURA_MODEL_URL",
      ),
    )
    .addOption(
      new Option("--model <name>", "the model; its key, if any, is in PROCURA_MODEL_KEY").env(
        "PROCURA_MODEL",
      ),
    )
    .option(
      "--input <name=value>",
      "an input of the plan, whose value the model never sees; may repeat",
      addInput,
    )
    .option("--document <file>", "upload a text file, and give its digest as input.document")
    .option("--turns <n>", "how many times the model may try", turnCount, 4)
    .option("--approval", "ask a person to approve the whole plan before any of it runs")
    .option("--wait", "wait until the plan has ended, however long people take")
    .option("--dry-run", "stop once a plan would be admitted, running none of it")
    .addOption(jsonOption())
    .action(async (task, options) => (await import("./agent")).runAgent(task, options));
}
