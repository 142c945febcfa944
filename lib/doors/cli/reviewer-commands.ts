import { InvalidArgumentError, Option, type Command } from "commander";
import { jsonOption } from "./options";

function concurrency(text: string): number {
  if (/^([1-9]\d?|100)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 100.");
}

export function addReviewerCommands(program: Command): void {
  const reviewer = program.command("reviewer").description("run a member of a reviewer panel");
  reviewer
    .command("init <file>")
    .description("write a reviewer's file with a new key, and print the public key to enrol")
    .requiredOption("--id <id>", "the id that it will be enrolled under")
    .requiredOption("--url <url>", "the gateway's address")
    .requiredOption("--aud <origin>", "the realm's origin")
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./reviewer")).initReviewer(file, options));
  reviewer
    .command("run <file>", { isDefault: true })
    .description("judge intents with the model at PROCURA_MODEL_URL, until stopped")
    .addOption(new Option("--checklist", "use fixed checks, and no model").conflicts("guidance"))
    .option("--guidance <file>", "text that is added to the model's instructions")
    .option("--concurrency <n>", "how many intents to judge at once", concurrency, 4)
    .action(async (file, options) => (await import("./reviewer")).runReviewer(file, options));
}
