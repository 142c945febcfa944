import type { Command } from "commander";
import { currencyOption, datesOption } from "./invoice-options";
import { dataOption, jsonOption, realmOption } from "./options";

export function addFileCommands(program: Command): void {
  program
    .command("inspect <file>")
    .description("say what a bank file or a list of payees or invoices would import as, changing nothing")
    .addOption(currencyOption())
    .addOption(datesOption())
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./inspect")).inspectFile(file, options));

  program
    .command("reconciliation")
    .description("list the exceptions that the bank's files have raised and nobody has closed")
    .addOption(dataOption())
    .addOption(realmOption())
    .option("--account <id>", "one account, instead of all")
    .addOption(jsonOption())
    .action(async (options) => (await import("./reconciliation")).reconciliation(options));

  program
    .command("propose <file>")
    .description("propose the payments in a pain.001 file as one batch")
    .requiredOption("--agent <file>", "the file of the agent that signs it")
    .option("--undated", "leave out the file's dates, to pay as soon as it is approved")
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./propose-run")).proposeRun(file, options));
}
