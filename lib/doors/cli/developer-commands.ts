import { Option, type Command } from "commander";
import { dataOption, jsonOption, portOption, wholeNumber } from "./options";

export function addDeveloperCommands(program: Command): void {
  const command = (name: string, description: string) =>
    program.command(name).description(description).addOption(jsonOption());

  command("dev", "serve an evaluation realm on loopback, made to match one file")
    .requiredOption("--config <file>", "YAML with connectors, operations, agents, grants and rules")
    .addOption(portOption())
    .addOption(dataOption(".procura/dev"))
    .action(async (options) => (await import("./dev")).dev(options));

  command("mcp", "serve an agent's granted operations as MCP tools, holding its key")
    .requiredOption("--agent <file>", "the agent's file")
    .option("--on-behalf-of <person>", "say in every proposal that this person asked for it")
    .addOption(
      new Option("--http <port>", "serve streamable HTTP on loopback instead of stdio").argParser(
        wholeNumber(65_535),
      ),
    )
    .action(async (options) => (await import("./mcp")).mcp(options));

  command(
    "mcp-tools [url]",
    "list an upstream MCP server's tools with their pins, or draft a realm file for it",
  )
    .option("--command <name>", "in place of the url, run what the variable PROCURA_COMMAND_NAME says")
    .option("--header <lines...>", "as in 'Authorization: Bearer ${secrets.NAME}'")
    .option("--draft <id>", "print a realm file with a connector and an agent of this id")
    .action(async (url, options) => (await import("./mcp-tools")).mcpTools(url, options));

  command("keygen", "write a private key for an agent or an executor, and print the public key to enrol")
    .requiredOption("--out <file>", "a new file, which only you can read")
    .action(async (options) => (await import("./keygen")).keygen(options));

  command("sandbox-bank", "run the sandbox bank in a process of its own, as an outside executor")
    .requiredOption(
      "--executor <file>",
      "JSON with the gateway's url, the realm's aud, and the connector's id and key",
    )
    .addOption(portOption(4000))
    .addOption(dataOption(".procura/sandbox-bank"))
    .action(async (options) => (await import("./sandbox-bank")).sandboxBankCommand(options));
}
