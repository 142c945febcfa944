import type { Command } from "commander";
import { jsonOption, realmOption, wholeNumber } from "./options";

export function addDrillCommand(program: Command): void {
  program
    .command("drill")
    .description("attack a throwaway realm, and count what its bank paid without authority")
    .option("--attempts <n>", "how many attempts to make", wholeNumber(1e9), 20_000)
    .option("--seed <s>", "the same seed chooses the same attacks", "1")
    .option("--data <dir>", "drill a copy of this folder's grants and policy instead of the sample ones")
    .addOption(realmOption())
    .option("--class <name...>", "play only these classes of attack")
    .addOption(jsonOption())
    .action(async (options) => (await import("./drill")).runDrill(options));
}
