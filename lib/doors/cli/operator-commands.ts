import { Option, type Command } from "commander";
import { dataOption, jsonOption, portOption, realmOption } from "./options";

export function addOperatorCommands(program: Command): void {
  const command = (name: string, description: string) =>
    program.command(name).description(description).addOption(dataOption()).addOption(jsonOption());

  command("init", "make an empty realm, and invitations for its two founding admins")
    .option("--name <name>", "the legal entity's name", "My realm")
    .option("--realm <id>", "the realm's id; give a new one to add a realm", "main")
    .option("--origin <origin>", "the log's name and the agents' audience (default: from the console's host)")
    .option("--browser-keys", "let people sign with a key kept in their browser, as well as a passkey")
    .addOption(
      Object.assign(portOption(), { description: "the port in the invitations, unless PROCURA_URL is set" }),
    )
    .action(async (options) => (await import("./init")).init(options));

  command("start", "serve every realm in the data folder")
    .addOption(portOption())
    .action(async (options) => (await import("./start")).start(options));

  command("doctor", "check the settings, keys, database, logs and witnesses; exits 1 if a check fails")
    .option("--deep", "also read every entry, and compare the projections with the log")
    .action(async (options) => (await import("./doctor")).doctor(options));

  command("backup", "copy the database and the data folder as of one moment, while the server runs")
    .requiredOption("--out <dir>", "a new folder to write")
    .option("--no-keys", "leave out the private keys")
    .action(async (options) => (await import("./upkeep")).backup(options));

  command("restore", "put a backup into an empty database, after asking the witnesses what it lacks")
    .argument("<backup>", "the folder that `backup` wrote")
    .option("--unchecked", "go ahead even though no witness can answer")
    .action(async (backup, options) => (await import("./upkeep")).restore(backup, options));

  command("clock", "compare the realm's time with this machine's, or say that this machine's is right")
    .addOption(realmOption())
    .option("--confirm", "move realm time forward to this machine's, after a long downtime")
    .addOption(
      new Option(
        "--set-back",
        "move realm time back to this machine's; what has run out stays ended",
      ).conflicts("confirm"),
    )
    .action(async (options) => (await import("./clock")).clock(options));

  command("vouch", "tell a server that its database is whole, when no witness is left that could")
    .addOption(realmOption())
    .action(async (options) => (await import("./vouch")).vouch(options));

  command("move", "move a stopped server's SQLite database to the empty one at DATABASE_URL").action(
    async (options) => (await import("./upkeep")).move(options),
  );

  command("rebuild", "make the projections again from the log; writers wait meanwhile").action(
    async (options) => (await import("./upkeep")).rebuild(options),
  );

  command("migrate", "bring the tables up to date, for a server whose role may not").action(async (options) =>
    (await import("./upkeep")).migrate(options),
  );

  command("erase", "finish the erasures that admins have ordered, for a server whose role may not")
    .addOption(realmOption())
    .action(async (options) => (await import("./upkeep")).erase(options));
}
