import { Option, type Command } from "commander";
import { dataOption, jsonOption, portOption, realmOption } from "./options";

const VERIFICATIONS = ["call_back", "bank_letter", "name_check", "test_payment", "unverified"];

export function addConfigCommands(program: Command): void {
  const drafting = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .addOption(dataOption().conflicts(["url", "key"]))
      .addOption(realmOption())
      .option("--url <url>", "a running server, in place of --data")
      .option("--key <file>", "with --url: a private key that is enrolled under `drafters`")
      .option("--check", "draft nothing, and exit 1 if there is a difference")
      .addOption(jsonOption());

  drafting("apply <file>", "draft a realm file's difference from the realm, for two admins to sign")
    .addOption(
      new Option("--port <n>", "the server's port, for the files of new agents, unless PROCURA_URL is set")
        .argParser(portOption().parseArg!)
        .default(3000),
    )
    .action(async (file, options) => (await import("./apply")).apply(file, options));

  drafting("payees <file>", "draft a payee list's difference from the register, for two people to sign")
    .option("--complete", "also block every payee that is not in the list")
    .addOption(
      new Option("--verification <how>", "how new account numbers were confirmed")
        .choices(VERIFICATIONS)
        .default("unverified"),
    )
    .action(async (file, options) => (await import("./apply")).payees(file, options));

  program
    .command("config")
    .description("print the realm's configuration as a realm file")
    .addOption(dataOption())
    .addOption(realmOption())
    .addOption(jsonOption())
    .action(async (options) => (await import("./config")).printConfig(options));
}
