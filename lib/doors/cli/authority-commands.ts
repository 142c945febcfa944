import { Option, type Command } from "commander";
import { dataOption, jsonOption, realmOption } from "./options";

export function addAuthorityCommands(program: Command): void {
  const policy = program.command("policy").description("keep a policy in files, and test it");

  policy
    .command("test <path>")
    .description("validate policy.cedar, given itself or its folder, and run its cases")
    .option("--cases <file>", "the cases (default: cases.yaml beside the rules)")
    .option(
      "--operations <file>",
      "the catalogue (default: operations.yaml beside the rules, or the standard one)",
    )
    .addOption(jsonOption())
    .action(async (path, options) => (await import("./policy")).testPolicy(path, options));

  policy
    .command("export")
    .description("write the policy in force, its cases and the catalogue to a folder")
    .addOption(dataOption())
    .addOption(realmOption())
    .requiredOption("--out <dir>", "the folder to write to")
    .option("--force", "replace files that are there")
    .addOption(jsonOption())
    .action(async (options) => (await import("./policy")).exportPolicy(options));

  program
    .command("exposure")
    .description("print the most that can be spent with no person's approval")
    .addOption(dataOption())
    .addOption(realmOption())
    .addOption(jsonOption())
    .option("--agent <id>", "one agent, instead of the whole realm")
    .option("--horizon <length>", "the length of the period, as in 90m, 24h or 30d", "24h")
    .action(async (options) => (await import("./exposure")).exposure(options));

  program
    .command("report")
    .description("add up what agents proposed, by what became of it")
    .addOption(dataOption())
    .addOption(realmOption())
    .addOption(
      new Option("--by <key>", "what to group by")
        .choices(["agent", "payee", "operation", "rule"])
        .default("agent"),
    )
    .option("--from <day>", "the first day, or an RFC 3339 moment")
    .option("--to <day>", "the last day, or the moment at which the period ends")
    .option("--zone <name>", "the time zone of those days", "UTC")
    .option("--agent <id>", "only this agent and its sub-agents")
    .option("--payee <id>", "only this payee")
    .addOption(jsonOption())
    .action(async (options) => (await import("./report")).printReport(options));
}
