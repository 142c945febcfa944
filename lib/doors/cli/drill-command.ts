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

  program
    .command("simulate")
    .description("mix most features in simulated realms, and judge them by an independent model")
    .option("--steps <n>", "how many random moves to make", wholeNumber(1e10), 20_000)
    .option("--seed <s>", "the same seed makes the same moves", "1")
    .option("--from <n>", "the number of the first realm to play", wholeNumber(1e10), 0)
    .option(
      "--depth <n>",
      "also play every ordering of a small cast's moves, this many deep",
      wholeNumber(20),
      0,
    )
    .option("--logs <n>", "also drop and move every entry of this many short logs", wholeNumber(1e6), 0)
    .option("--real-signatures", "sign the random moves with Ed25519 instead of a hash")
    .addOption(jsonOption())
    .action(async (options) => (await import("./simulate")).runSimulation(options));
}
