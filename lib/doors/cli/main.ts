#!/usr/bin/env node
import { program } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { loadSecretFiles } from "../../adapters/secret-files";
import { addAuthorityCommands } from "./authority-commands";
import { addConfigCommands } from "./config-commands";
import { addDeveloperCommands } from "./developer-commands";
import { addDrillCommand } from "./drill-command";
import { addEvidenceCommands } from "./evidence-commands";
import { addFileCommands } from "./file-commands";
import { addOperatorCommands } from "./operator-commands";
import { dataOption, jsonOption, portOption } from "./options";
import { checkPaths, explainPath } from "./paths";
import { addPlanCommands } from "./plan-commands";
import { addReviewerCommands } from "./reviewer-commands";

// Each command's code is loaded only when it runs, so that every command starts quickly.
program.name("procura").description(manifest.description).version(manifest.version);
program.hook("preAction", () => loadSecretFiles());
program.hook("preAction", (_program, command) => checkPaths(command));

program
  .command("demo")
  .description("seed the sample bank once, and serve it on loopback")
  .addOption(portOption())
  .addOption(dataOption(".procura/demo"))
  .addOption(jsonOption())
  .option("--load", "add the agent `load`, which is never held or throttled")
  .option("--quiet", "stop the scripted agents")
  .action(async (options) => (await import("./demo")).demo(options));

addOperatorCommands(program);
addConfigCommands(program);
addDeveloperCommands(program);
addPlanCommands(program);
addReviewerCommands(program);
addFileCommands(program);
addAuthorityCommands(program);
addEvidenceCommands(program);
addDrillCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? (explainPath(error) ?? error.message) : String(error);
  console.error(`procura: ${message}`);
  if (process.argv.includes("--json")) console.log(JSON.stringify({ error: message }));
  if (process.env.PROCURA_LOG_LEVEL === "debug") console.error(error);
  process.exit(1);
}
